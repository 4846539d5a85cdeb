package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.runtime.Platform;
import org.eclipse.ui.IStartup;
import org.junit.jupiter.api.Test;

/** What the launcher opens. */
class FolderTest extends InWorkbench {
  @Test
  void startsOnACopyOfTheExamples() {
    assertThat(Workbench.firstEditor).matches("examples/\\w+\\.jir");
    assertThat(project.getWorkspace().getRoot().getProject("examples").getLocation().toPath())
        .startsWith(Platform.getLocation().toPath())
        .isDirectoryContaining("glob:**/sum.jir");
  }

  @Test
  void opensAFolderOnceAndWritesNothingThere() throws Exception {
    Path folder = outside.resolve("my é folder");
    Files.createDirectories(folder.resolve("a"));
    for (String name : List.of("a/a.jir", "b.jir", "c.jir")) {
      Files.writeString(folder.resolve(name), example("sum.jir"));
    }
    System.setProperty("jopt.folder", folder.toString());
    IStartup startup =
        (IStartup)
            Platform.getBundle("org.jopt.ir.workbench")
                .loadClass("org.jopt.ir.workbench.OpenFolder")
                .getConstructor()
                .newInstance();
    for (int launch = 0; launch < 2; launch++) {
      startup.earlyStartup();
      Editor.active("b.jir").awaitHints();
      onUi(() -> Workbench.page().closeAllEditors(false));
    }
    assertThat(project.getWorkspace().getRoot().findContainersForLocationURI(folder.toUri()))
        .hasSize(1);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "b.jir", "c.jir");
    project.getWorkspace().getRoot().getProject("my é folder").delete(true, null);
    assertThat(folder.resolve("b.jir")).exists();
  }
}
