package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.Test;

class EditingTest extends InWorkbench {
  @Test
  void renamesWithOneUndo() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.on("%total").press("ALT+SHIFT+R");
    Workbench.answer("Rename", "%sum");
    String renamed = example("sum.jir").replace("%total", "%sum");
    eventually(() -> assertThat(editor.text()).isEqualTo(renamed));
    editor.undo();
    assertThat(editor.text()).isEqualTo(example("sum.jir"));
  }

  @Test
  void saysWhyANameIsRefused() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.on("%total").press("ALT+SHIFT+R");
    Workbench.answer("Rename", "%square");
    assertThat(Workbench.dismiss("jopt")).contains("%square");
    assertThat(editor.text()).isEqualTo(example("sum.jir"));
  }

  @Test
  void formatsWithOneUndo() throws Exception {
    String function = "func @f#() {\n^entry:\n  print 1, 2\n  return\n}\n";
    String clean =
        IntStream.range(0, 60)
            .mapToObj(number -> function.replace("#", "" + number))
            .collect(Collectors.joining("\n"));
    String messy =
        clean.replace("^entry", " ^entry").replace("  return", "\treturn").replace(", ", " ,");
    Editor editor = open("messy.jir", messy);
    editor.press("CTRL+SHIFT+F");
    eventually(() -> assertThat(editor.text()).isEqualTo(clean));
    editor.undo();
    assertThat(editor.text()).isEqualTo(messy);
  }

  @Test
  void togglesComments() throws Exception {
    Editor editor = open("comments.jir", "  a\n\n    b\nc\n");
    editor.select(0, 11).press("CTRL+/");
    assertThat(editor.text()).isEqualTo("  // a\n\n  //   b\nc\n");
    editor.press("CTRL+/");
    assertThat(editor.text()).isEqualTo("  a\n\n    b\nc\n");
  }

  @Test
  void indentsAsItIsTyped() throws Exception {
    Editor editor = open("typed.jir", "");
    editor.type("func @f() {\r^entry:\rreturn \r}");
    assertThat(editor.text()).isEqualTo("func @f() {\n^entry:\n  return \n}");
  }

  @Test
  void completesAVariableAsItIsTyped() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.after("print %total").type(", %");
    Table list = Editor.proposal("%total");
    editor.type("mo");
    eventually(
        () -> assertThat(Workbench.rows(list)).singleElement().asString().startsWith("%more"));
    Editor.accept("%more");
    assertThat(editor.text()).contains("print %total, %more\n");
  }

  @Test
  void findsANameThatTheFirstListLeftOut() throws Exception {
    String data =
        IntStream.range(100, 500)
            .mapToObj(number -> "data @d" + number + " = i64 1\n")
            .collect(Collectors.joining());
    // The function comes first, since Eclipse closes a list whenever the editor scrolls.
    Editor editor = open("many.jir", example("sum.jir") + data + "data @zebra = i64 1\n");
    editor.awaitHints();
    editor.replace("print %total", "print %total\n  %p = copy ptr ");
    editor.after("copy ptr ").type("@");
    Table list = Editor.proposal("@d100");
    onUi(() -> assertThat(Workbench.rows(list)).noneMatch(row -> row.startsWith("@zebra")));
    editor.press("ESC");
    editor.replace("copy ptr @", "copy ptr @z");
    editor.after("copy ptr @z").press("CTRL+SPACE");
    Editor.accept("@zebra");
    assertThat(editor.text()).contains("%p = copy ptr @zebra\n");
  }

  @Test
  void completesASnippetWhosePlacesTabVisits() throws Exception {
    Editor editor = open("snippet.jir", "fun");
    editor.after("fun").press("CTRL+SPACE");
    Editor.accept("func");
    editor.type("first");
    assertThat(editor.text())
        .startsWith("func @first(")
        .contains("\n^entry:\n")
        .doesNotContain("$");
    editor.press("TAB");
    onUi(() -> assertThat(editor.viewer.getSelectedRange().x).isGreaterThan(editor.offset("(")));
    assertThat(editor.text()).doesNotContain("\t");
  }

  @Test
  void optimizesFromALensWithOneUndo() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.clickLens("Optimize");
    eventually(() -> assertThat(editor.text()).contains("phi"));
    editor.undo();
    assertThat(editor.text()).isEqualTo(example("sum.jir"));
  }
}
