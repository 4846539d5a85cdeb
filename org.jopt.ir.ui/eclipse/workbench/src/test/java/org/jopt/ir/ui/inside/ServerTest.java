package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;
import static org.jopt.ir.ui.inside.Workbench.until;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The server's process, which these tests freeze and kill. It is their workbench's own child. */
class ServerTest extends InWorkbench {
  private static ProcessHandle server() {
    return until(
        () -> {
          assertThat(Workbench.servers()).hasSize(1);
          return Workbench.servers().get(0);
        });
  }

  private static void kill() throws Exception {
    ProcessHandle server = server();
    server.destroyForcibly();
    server.onExit().get();
  }

  private static void signal(String name, ProcessHandle server) throws Exception {
    String command = "kill -" + name + " " + server.pid();
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }

  @Test
  void completesAWordThatIsTypedFasterThanTheServerAnswers() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.awaitHints();
    ProcessHandle server = server();
    signal("STOP", server);
    try {
      editor.after("print %total").type(", %");
      editor.type("mo");
      // Eclipse's own assistant would wait for the answer, and then open a list without it.
      editor.press("CTRL+SPACE");
      onUi(() -> assertThat(Workbench.popups()).isEmpty());
    } finally {
      signal("CONT", server);
    }
    Editor.accept("%more");
    assertThat(editor.text())
        .isEqualTo(example("sum.jir").replace("print %total", "print %total, %more"));
  }

  @Test
  void restartsAfterACrashWithTheUnsavedTextButNotForEver() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.awaitHints();
    editor.replace("print %total", "print %unsaved");
    kill();
    editor.replace("lt i64 %i, %n", "lt i64 %i, %later");
    eventually(() -> assertThat(editor.marked("error")).containsExactly("%later", "%unsaved"));

    for (int crash = 2; crash <= 5; crash++) {
      kill();
    }
    assertThat(Workbench.dismiss("jopt")).contains("stopped 5 times");
    assertThat(Workbench.servers()).isEmpty();
    editor.replace("%unsaved", "%total");
    Workbench.menu("Restart Server");
    eventually(() -> assertThat(editor.marked("error")).containsExactly("%later"));
  }

  @Test
  void staysUsableWhileTheServerIsFrozen() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.awaitHints();
    ProcessHandle frozen = server();
    signal("STOP", frozen);
    // More than a pipe holds.
    editor.replace("// Adds", "// filler\n".repeat(10_000) + "// Adds");
    editor.on("%weight = add");
    for (String keys :
        List.of(
            "CTRL+1",
            "F2",
            "F3",
            "CTRL+SHIFT+G",
            "ALT+SHIFT+R",
            "CTRL+SHIFT+F",
            "CTRL+ALT+H",
            "ALT+SHIFT+ARROW_UP",
            "CTRL+SHIFT+SPACE",
            "CTRL+SPACE",
            "ESC")) {
      editor.press(keys);
    }
    editor.after("print %total").type("s");
    assertThat(editor.text()).contains("print %totals");

    Workbench.menu("Restart Server");
    eventually(() -> assertThat(editor.marked("error")).containsExactly("%totals"));
    assertThat(Workbench.servers()).hasSize(1).doesNotContain(frozen);
  }
}
