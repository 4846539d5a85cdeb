package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.stream.Stream;
import org.eclipse.jface.text.JFaceTextUtil;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.TextConsole;
import org.jopt.ir.ui.support.Settings;
import org.junit.jupiter.api.Test;

class RunTest extends InWorkbench {
  private static TextConsole console() {
    return (TextConsole) ConsolePlugin.getDefault().getConsoleManager().getConsoles()[0];
  }

  private static void awaitOutput(String pattern) {
    eventually(() -> assertThat(console().getDocument().get()).containsPattern(pattern));
  }

  @Test
  void asksForArgumentsAndPrintsToTheConsole() throws Exception {
    openExample("sum.jir").clickLens("Run");
    assertThat(Workbench.words(Workbench.dialog("Run sum.jir"))).contains("%n: i64, %k: i64");
    Workbench.answer("Run sum.jir", "4 2");
    awaitOutput("^42\n\\[status 0");
    Control view = Workbench.view(IConsoleConstants.ID_CONSOLE_VIEW);
    eventually(() -> assertThat(Workbench.words(view)).contains("42\n[status 0"));
  }

  @Test
  void linksATrapToItsLine() throws Exception {
    Editor editor =
        open(
            "trap.jir", "func @main() {\n^entry:\n  print 'é'\n  %x = div i64 1, 0\n  return\n}\n");
    editor.press("CTRL+F11");
    awaitOutput("^é\ntrap.jir:4: .*zero");
    onUi(() -> console().getHyperlinks()[0].linkActivated());
    onUi(() -> assertThat(editor.lineAtCursor()).startsWith("%x = div"));
  }

  @Test
  void keepsTheEndOfALongOutputInSight() throws Exception {
    open("long.jir", "func @main() {\n^entry:\n" + "  print 1\n".repeat(100) + "  return\n}\n");
    Workbench.menu("Run @main");
    awaitOutput("^(1\n){100}\\[status 0");
    Control view = Workbench.view(IConsoleConstants.ID_CONSOLE_VIEW);
    eventually(
        () ->
            assertThat(Workbench.all(StyledText.class, view))
                .anyMatch(text -> JFaceTextUtil.getPartialBottomIndex(text) >= 100));
  }

  @Test
  void stopsAnEndlessRunOnRequestOrAtTheLimit() throws Exception {
    open(
        "endless.jir",
        "func @main() {\n^entry:\n  print 7\n  jump ^again\n^again:\n  jump ^again\n}\n");
    onUi(() -> Settings.STORE.setValue(Settings.STEPS, Long.MAX_VALUE / 2));
    Workbench.menu("Run @main");
    awaitOutput("^7\n$");
    eventually(
        () ->
            Workbench.all(ToolBar.class, Workbench.window()).stream()
                .flatMap(bar -> Stream.of(bar.getItems()))
                .filter(tool -> "Stop".equals(tool.getToolTipText()) && tool.isEnabled())
                .findAny()
                .orElseThrow()
                .notifyListeners(SWT.Selection, new Event()));
    awaitOutput("^7\nStopped");
    onUi(() -> Settings.STORE.setValue(Settings.STEPS, 500));
    Workbench.menu("Run @main");
    awaitOutput("500");
    onUi(() -> Settings.STORE.setToDefault(Settings.STEPS));
  }
}
