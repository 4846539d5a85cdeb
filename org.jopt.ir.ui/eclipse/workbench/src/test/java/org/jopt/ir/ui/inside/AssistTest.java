package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.inUi;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.jopt.ir.ui.support.Settings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Completion, signature help, and how popups fare while the editor is redrawn. */
class AssistTest extends InWorkbench {
  private static final String DATA =
      IntStream.range(100, 500)
              .mapToObj(number -> "data @d" + number % 2 + "_" + number + " = i64 1\n")
              .collect(Collectors.joining())
          + "data @zebra = i64 1\n";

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
  void completingWithinAWordReplacesAllOfIt() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.after("print %t").press("CTRL+SPACE");
    Editor.accept("%term");
    assertThat(editor.text()).contains("print %term\n");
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
  void refillsAListThatWasCutShortFarDownAFile() throws Exception {
    Editor editor = open("many.jir", DATA + example("sum.jir"));
    editor.replace("print %total", "print %total\n  %p = copy ptr ");
    editor.after("copy ptr ").type("@");
    Table list = Editor.proposal("@d0_100");
    onUi(() -> assertThat(Workbench.rows(list)).noneMatch(row -> row.startsWith("@d1_499")));
    editor.type("d1");
    assertThat(Editor.proposal("@d1_499")).isSameAs(list);
    editor.type("\b\bz");
    Editor.accept("@zebra");
    assertThat(editor.text()).contains("%p = copy ptr @zebra\n");
  }

  @Test
  void putsANameThatIsTypedInFullFirst() throws Exception {
    Editor editor =
        open(
            "short.jir",
            "func @f(%ab: i64, %a: i64, %ac: i64) {\n^entry:\n  print \n  return\n}\n");
    editor.after("print ").type("%");
    Table list = Editor.proposal("%ab");
    editor.type("a");
    eventually(
        () -> assertThat(Workbench.rows(list)).hasSize(3).first().asString().startsWith("%a "));
  }

  @Test
  void leavesEnterAloneAfterAWholeNameOrANumber() throws Exception {
    Editor editor = open("enter.jir", example("sum.jir").replace("%more", "%more.1"));
    editor.after("print %total").type(", %");
    Table list = Editor.proposal("%total");
    editor.type("total");
    eventually(() -> assertThat(list.isDisposed()).isTrue());
    editor.replace("print %total, %total", "print %total, ");
    editor.after("print %total, ").press("CTRL+SPACE");
    Table again = Editor.proposal("%more.1");
    editor.type("1");
    eventually(() -> assertThat(again.isDisposed()).isTrue());
  }

  /** Opens a long file at its last function, whose lens is switched off. */
  private Editor openWithoutLenses() throws Exception {
    onUi(() -> Settings.STORE.setValue(Settings.LENSES, false));
    Editor editor = open("long.jir", DATA + example("sum.jir"));
    editor.after("print %total").awaitHints();
    return editor;
  }

  private static void letALensScroll(Editor editor) {
    int top = inUi(editor.widget::getTopPixel);
    onUi(() -> Settings.STORE.setToDefault(Settings.LENSES));
    eventually(() -> assertThat(editor.widget.getTopPixel()).isNotEqualTo(top));
  }

  @AfterEach
  void restoreLenses() {
    onUi(() -> Settings.STORE.setToDefault(Settings.LENSES));
  }

  @Test
  void keepsTheListOpenWhenALensArrivesButNotWhenTheUserScrolls() throws Exception {
    Editor editor = openWithoutLenses();
    editor.type(", %");
    Table list = Editor.proposal("%total");
    letALensScroll(editor);
    editor.type("t");
    eventually(() -> assertThat(Workbench.rows(list)).hasSize(2));
    onUi(
        () -> {
          editor.widget.getVerticalBar().setSelection(0);
          editor.widget.getVerticalBar().notifyListeners(SWT.Selection, new Event());
          assertThat(list.isDisposed()).isTrue();
        });
  }

  @Test
  void keepsF2OpenWhenALensArrives() throws Exception {
    Editor editor = openWithoutLenses();
    editor.press("F2");
    StyledText hover = Editor.popup("%total");
    letALensScroll(editor);
    onUi(
        () -> {
          editor.widget.notifyListeners(SWT.KeyUp, new Event());
          assertThat(hover.isVisible()).isTrue();
        });
  }

  private static String bold(StyledText text) {
    return Stream.of(text.getStyleRanges())
        .filter(style -> style.fontStyle == SWT.BOLD)
        .map(style -> text.getTextRange(style.start, style.length))
        .collect(Collectors.joining());
  }

  @Test
  void showsASignatureWithTheArgumentAtTheCursorInBold() throws Exception {
    Editor editor =
        open("call.jir", "func @f(%a: i64, %b: f64) {\n^entry:\n  call @f\n  return\n}\n");
    editor.after("call @f").type("(");
    StyledText signature = Editor.popup("@f(");
    eventually(() -> assertThat(bold(signature)).contains("i64").doesNotContain("f64"));
    editor.type("1, ");
    eventually(() -> assertThat(bold(signature)).contains("f64").doesNotContain("i64"));
    editor.on("return");
    eventually(() -> assertThat(signature.isDisposed()).isTrue());
    editor.after("call @f(").press("CTRL+SHIFT+SPACE");
    Editor.popup("@f(");
  }
}
