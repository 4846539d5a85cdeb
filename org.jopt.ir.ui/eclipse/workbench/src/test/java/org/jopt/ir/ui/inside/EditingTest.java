package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
  void optimizesFromALensWithOneUndo() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.clickLens("Optimize");
    eventually(() -> assertThat(editor.text()).contains("phi"));
    editor.undo();
    assertThat(editor.text()).isEqualTo(example("sum.jir"));
  }
}
