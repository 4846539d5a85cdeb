package org.jopt.ir.ui.dialogs;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.eclipse.core.filesystem.IFileStore;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.ui.IImportWizard;
import org.eclipse.ui.IWorkbench;
import org.jopt.ir.ui.server.Jopt;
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
      getContainer().run(true, true, monitor -> translate(source, result, monitor));
      return true;
    } catch (InvocationTargetException failure) {
      MessageDialog.openError(
          getShell(),
          "Import Failed",
          Ui.literal(String.valueOf(failure.getTargetException().getMessage())));
      return false;
    } catch (InterruptedException cancelled) {
      return false;
    }
  }

  private static void translate(Path source, Path result, IProgressMonitor monitor)
      throws InvocationTargetException, InterruptedException {
    monitor.beginTask("Importing " + source.getFileName(), IProgressMonitor.UNKNOWN);
    try {
      Process jopt =
          Jopt.command("import", source.toString(), "-o", result.toString())
              .redirectErrorStream(true)
              .start();
      CompletableFuture<List<String>> said =
          CompletableFuture.supplyAsync(
              () -> jopt.inputReader(StandardCharsets.UTF_8).lines().toList());
      while (!jopt.waitFor(100, TimeUnit.MILLISECONDS)) {
        if (monitor.isCanceled()) {
          jopt.destroy();
          throw new InterruptedException();
        }
      }
      // Java announces options from the environment, and a caret is askew in a dialog's font.
      String messages =
          said.join().stream()
              .filter(line -> !line.matches("(NOTE: )?Picked up .*|\\s*\\^+"))
              .limit(15)
              .collect(Collectors.joining("\n"));
      if (jopt.exitValue() != 0) {
        throw new IOException(messages);
      }
      IFileStore file = Documents.refresh(result.toUri());
      Ui.later(
          () -> {
            Documents.show(file);
            if (!messages.isBlank()) {
              MessageDialog.openWarning(Ui.shell(), "Imported with Warnings", Ui.literal(messages));
            }
          });
    } catch (IOException failure) {
      throw new InvocationTargetException(failure);
    }
  }
}
