package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.inUi;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.filesystem.IFileStore;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project, and afterwards closes what it opened and looks at the error log. */
abstract class InWorkbench {
  final IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("tests");

  @TempDir Path outside;

  private final List<IStatus> logged = new CopyOnWriteArrayList<>();
  private final ILogListener listener = (status, plugin) -> logged.add(status);

  @BeforeEach
  void prepare() throws CoreException {
    Platform.addLogListener(listener);
    project.create(null);
    project.open(null);
    onUi(() -> Workbench.page().closeAllEditors(false));
  }

  @AfterEach
  void tidy() throws CoreException {
    List<String> dialogs =
        inUi(
            () ->
                Workbench.popups().stream()
                    .filter(shell -> !shell.getText().isEmpty())
                    .map(Workbench::words)
                    .toList());
    onUi(
        () ->
            Workbench.popups().stream().filter(shell -> !shell.isDisposed()).forEach(Shell::close));
    onUi(() -> Workbench.page().closeAllEditors(false));
    project.delete(true, null);
    Platform.removeLogListener(listener);
    assertThat(dialogs).isEmpty();
    if (!logged.isEmpty()) {
      throw new AssertionError("the error log has " + logged, logged.get(0).getException());
    }
  }

  static String example(String name) throws IOException {
    return Files.readString(Path.of(System.getProperty("jopt.examples"), name));
  }

  IFile file(String name, String text) throws CoreException {
    IFile file = project.getFile(name);
    file.create(text.getBytes(StandardCharsets.UTF_8), true, false, null);
    return file;
  }

  Editor open(String name, String text) throws CoreException {
    IFile file = file(name, text);
    return new Editor(inUi(() -> IDE.openEditor(Workbench.page(), file)));
  }

  Editor openExample(String name) throws CoreException, IOException {
    return open(name, example(name));
  }

  Editor openOutside(String name, String text) throws IOException {
    IFileStore file =
        EFS.getLocalFileSystem().getStore(Files.writeString(outside.resolve(name), text).toUri());
    return new Editor(inUi(() -> IDE.openEditorOnFileStore(Workbench.page(), file)));
  }
}
