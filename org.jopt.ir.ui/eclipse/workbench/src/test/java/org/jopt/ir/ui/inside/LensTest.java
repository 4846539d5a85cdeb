package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.function.Consumer;
import org.eclipse.swt.events.MouseEvent;
import org.junit.jupiter.api.Test;

/** Lenses that are clicked after an edit has put another function on their line. */
class LensTest extends InWorkbench {
  private static final String MEANT =
      "func @meant() -> i64 {\n^entry:\n  %x = add i64 1, 2\n  return %x\n}\n";
  private static final String NEIGHBOUR = MEANT.replace("meant", "neighbour");

  private static void clickAfter(Editor editor, String lens, String old, String fresh) {
    Consumer<MouseEvent> action = editor.lens(lens).getAction();
    editor.replace(old, fresh);
    editor.select(0, 0);
    onUi(() -> action.accept(null));
  }

  @Test
  void optimizesItsOwnFunction() throws Exception {
    Editor editor = open("two.jir", MEANT);
    clickAfter(editor, "Optimize", "func", NEIGHBOUR + "func");
    eventually(() -> assertThat(editor.text()).startsWith(NEIGHBOUR).contains("return 3"));
  }

  @Test
  void showsTheGraphOfItsOwnFunction() throws Exception {
    Editor editor = open("two.jir", MEANT);
    clickAfter(editor, "Show graph", "func", NEIGHBOUR + "func");
    eventually(() -> assertThat(editor.lineAtCursor()).startsWith("func @meant"));
    eventually(
        () -> assertThat(Workbench.words(Workbench.window())).contains("@meant · control flow"));
  }

  @Test
  void saysThatItsFunctionIsGone() throws Exception {
    clickAfter(open("one.jir", MEANT), "Show graph", "@meant", "@other");
    assertThat(Workbench.dismiss("jopt")).contains("no function @meant");
  }
}
