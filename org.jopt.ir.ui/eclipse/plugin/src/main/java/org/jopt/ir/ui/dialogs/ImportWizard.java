package org.jopt.ir.ui.dialogs;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.operation.IRunnableWithProgress;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.window.Window;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IImportWizard;
import org.eclipse.ui.IWorkbench;
import org.jopt.ir.ui.support.Documents;
import org.jopt.ir.ui.support.Ui;

/** Translates a program to .jir with {@code jopt import}, and opens the result. */
public final class ImportWizard extends Wizard implements IImportWizard {
  private final ImportPage page = new ImportPage();

  public ImportWizard() {}

  @Override
  public void init(IWorkbench workbench, IStructuredSelection selection) {
    setWindowTitle("Import as jopt IR");
    setNeedsProgressMonitor(true);
    IFile file = Adapters.adapt(selection.getFirstElement(), IFile.class);
    if (file != null && file.getLocation() != null && !"jir".equals(file.getFileExtension())) {
      page.suggest(file.getLocation().toOSString());
    }
    addPage(page);
  }

  @Override
  public boolean performFinish() {
    Path source = page.source();
    Path result = page.result();
    String question = Ui.literal(result + " exists. Replace it?");
    if (Files.exists(result)
        && !MessageDialog.openQuestion(getShell(), getWindowTitle(), question)) {
      return false;
    }
    try {
      Translation translation = translate(source, result, false);
      if (translation.couldKeepGoing()) {
        if (!wantsToKeepGoing(translation)) {
          return false;
        }
        translation = translate(source, result, true);
      }
      if (!translation.succeeded()) {
        return fail(translation.summary());
      }
      show(result, translation.summary());
      return true;
    } catch (InvocationTargetException failure) {
      return fail(String.valueOf(failure.getTargetException().getMessage()));
    } catch (InterruptedException cancelled) {
      return false;
    }
  }

  private Translation translate(Path source, Path result, boolean keepGoing)
      throws InvocationTargetException, InterruptedException {
    CompletableFuture<Translation> translation = new CompletableFuture<>();
    IRunnableWithProgress work =
        monitor -> {
          monitor.beginTask("Importing " + source.getFileName(), IProgressMonitor.UNKNOWN);
          try {
            translation.complete(Translation.run(source, result, keepGoing, monitor));
          } catch (IOException failure) {
            throw new InvocationTargetException(failure);
          }
        };
    getContainer().run(true, true, work);
    return translation.join();
  }

  private boolean wantsToKeepGoing(Translation refused) {
    String question =
        "Part of the file cannot be imported. Keep going, and leave that part as extern declarations?\n\n"
            + refused.summary();
    return MessageDialog.open(
            MessageDialog.QUESTION,
            getShell(),
            "Import the Rest?",
            Ui.literal(question),
            SWT.NONE,
            "&Keep Going",
            IDialogConstants.CANCEL_LABEL)
        == Window.OK;
  }

  private boolean fail(String why) {
    MessageDialog.openError(getShell(), "Import Failed", Ui.literal(why));
    return false;
  }

  private static void show(Path result, String warnings) {
    CompletableFuture.supplyAsync(() -> Documents.refresh(result.toUri()))
        .thenAcceptAsync(
            file -> {
              Documents.show(file);
              if (!warnings.isBlank()) {
                MessageDialog.openWarning(
                    Ui.shell(), "Imported with Warnings", Ui.literal(warnings));
              }
            },
            Ui::later);
  }
}
