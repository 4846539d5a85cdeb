package org.jopt.ir.ui.inside;

import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.inUi;
import static org.jopt.ir.ui.inside.Workbench.onUi;
import static org.jopt.ir.ui.inside.Workbench.until;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;

/**
 * Notes each start of a workbench, and leaves it in the next of the ways that the File menu has.
 */
final class Restarter {
  private Restarter() {}

  static void takeTurn(Path starts) throws IOException, InterruptedException {
    Job.getJobManager().join("earlyStartup", null);
    int earlier = Files.readAllLines(starts).size();
    IEditorPart editor = inUi(() -> Workbench.page().getActiveEditor());
    if (editor != null) {
      new Editor(editor).awaitHints();
    }
    String shown = editor == null ? "nothing" : editor.getTitle();
    Files.writeString(
        starts,
        Platform.getLocation().lastSegment() + " shows " + shown + "\n",
        StandardOpenOption.APPEND);
    switch (earlier) {
      case 0, 2 -> choose("Restart", "File");
      case 1 -> switchTo(starts.resolveSibling("my é space"));
      default -> choose("Exit", "File");
    }
  }

  private static void choose(String label, String... menu) {
    eventually(() -> Workbench.choose(Workbench.open(menu), label));
  }

  private static void switchTo(Path workspace) {
    choose("Other", "File", "Switch Workspace");
    Shell dialog = until(() -> Workbench.inPopups(Combo.class).get(0).getShell());
    onUi(() -> Workbench.all(Combo.class, dialog).get(0).setText(workspace.toString()));
    Workbench.click(dialog, "Launch");
  }
}
