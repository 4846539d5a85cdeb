package org.jopt.ir.ui.dialogs;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.ui.dialogs.WizardNewFileCreationPage;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;
import org.jopt.ir.ui.support.Documents;

/** Makes a .jir file with a small program in it. */
public final class NewFileWizard extends BasicNewResourceWizard {
  private static final String PROGRAM =
      """
      func @main() {
      ^entry:
        %answer = mul i64 6, 7
        print %answer
        return
      }
      """;

  public NewFileWizard() {}

  @Override
  public void addPages() {
    setWindowTitle("New jopt IR File");
    WizardNewFileCreationPage page =
        new WizardNewFileCreationPage("file", getSelection()) {
          @Override
          protected InputStream getInitialContents() {
            return new ByteArrayInputStream(PROGRAM.getBytes(StandardCharsets.UTF_8));
          }
        };
    page.setTitle("jopt IR File");
    page.setDescription("Create a .jir file with a @main that runs.");
    page.setFileExtension("jir");
    addPage(page);
  }

  @Override
  public boolean performFinish() {
    IFile file = ((WizardNewFileCreationPage) getStartingPage()).createNewFile();
    if (file == null) {
      return false;
    }
    selectAndReveal(file);
    return Documents.show(EFS.getLocalFileSystem().getStore(file.getLocation()));
  }
}
