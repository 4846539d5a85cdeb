package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Test;

/** What the editor shows without being asked to change anything. */
class ReadingTest extends InWorkbench {

  @Test
  void showsLivenessUnderTheMouse() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.awaitHints();
    editor.focus();
    AtomicInteger tries = new AtomicInteger();
    eventually(
        () -> {
          // Eclipse drops a hover that a redraw overtakes, so the mouse leaves and comes back at
          // times.
          int phase = tries.getAndIncrement() % 100;
          Point at = editor.widget.getLocationAtOffset(editor.offset("mul i64 %square") + 1);
          if (Workbench.inPopups(StyledText.class).stream()
              .noneMatch(popup -> popup.getText().contains("%term = mul"))) {
            if (phase == 0 || phase == 5) {
              Display.getCurrent()
                  .setCursorLocation(editor.widget.toDisplay(at.x + 2, phase == 0 ? 2 : at.y + 5));
            }
            throw new AssertionError("there is no hover");
          }
        });
    StyledText hover = Editor.popup("Live after");
    onUi(
        () -> {
          assertThat(hover.getText())
              .containsPattern("Live after.*%term")
              .doesNotContain("**", "`");
          assertThat(hover.getStyleRangeAtOffset(hover.getText().indexOf("Live after")).fontStyle)
              .isEqualTo(SWT.BOLD);
          Display.getCurrent().setCursorLocation(0, 0);
        });
  }

  @Test
  void showsNamesAsTextOnF2AndFollowsLinksToLines() throws Exception {
    Editor editor = open("odd.jir", example("sum.jir").replace("%square", "%\"<b>*a*&amp;\""));
    editor.on("%\"<b>*a*&amp;\", %weight").press("F2");
    StyledText hover = Editor.popup("%\"<b>*a*&amp;\"");
    onUi(
        () -> {
          StyleRange link =
              Stream.of(hover.getStyleRanges())
                  .filter(style -> style.underline)
                  .findFirst()
                  .orElseThrow();
          Point at = hover.getLocationAtOffset(link.start);
          hover.notifyListeners(SWT.MouseUp, Workbench.mouse(at.x + 2, at.y + 4));
          assertThat(editor.lineAtCursor()).endsWith("mul i64 %i, %i");
        });
  }

  @Test
  void showsAProblemsMessageAlone() throws Exception {
    Editor editor =
        openOutside("wrong.jir", example("sum.jir").replace("print %total", "print %lost"));
    eventually(() -> assertThat(editor.marked("error")).containsExactly("%lost"));
    editor.on("%lost").press("F2");
    Editor.popup("%lost");
    onUi(() -> assertThat(Workbench.inPopups(StyledText.class)).hasSize(1));
  }

  @Test
  void showsRegisterStateUntilItIsSwitchedOff() throws Exception {
    Editor editor = openExample("pressure.jir");
    eventually(
        () ->
            assertThat(editor.hints())
                .anyMatch(hint -> hint.matches("%x2 = mul.* # → r.*"))
                .anyMatch(hint -> hint.contains("spill %")));
    editor.press("CTRL+ALT+R");
    eventually(() -> assertThat(editor.hints()).isEmpty());
    Workbench.menu("Show Register State");
    editor.awaitHints();
    editor.replace("  %low = add", "  %extra = add i64 %x, 1\n  print %extra\n  %low = add");
    eventually(
        () -> assertThat(editor.hints()).anyMatch(hint -> hint.matches("%extra = add.* # → .*")));
  }

  @Test
  void bringsHintsToWhereALongFileIsScrolled() throws Exception {
    String function =
        "func @f#(%x: i64) -> i64 {\n^entry:\n  %y# = add i64 %x, 1\n  return %y#\n}\n\n";
    Editor editor =
        open(
            "long.jir",
            IntStream.range(0, 200)
                .mapToObj(number -> function.replace("#", "" + number))
                .collect(Collectors.joining()));
    editor.awaitHints();
    onUi(() -> assertThat(editor.hints()).noneMatch(hint -> hint.startsWith("%y190 ")));
    onUi(() -> editor.viewer.setTopIndex(6 * 190));
    eventually(() -> assertThat(editor.hints()).anyMatch(hint -> hint.startsWith("%y190 ")));
  }

  @Test
  void coloursForLightAndDarkThemes() throws Exception {
    Editor editor = openExample("sum.jir");
    List<String> kinds = List.of("// Adds", "@main", "%total", "^entry", "copy", "i64", "0\n");
    Supplier<List<RGB>> colours =
        () ->
            kinds.stream()
                .map(
                    word ->
                        editor
                            .widget
                            .getStyleRangeAtOffset(editor.offset(word))
                            .foreground
                            .getRGB())
                .toList();
    eventually(
        () ->
            assertThat(colours.get())
                .doesNotHaveDuplicates()
                .allMatch(colour -> brightness(colour) < 120));
    IThemeEngine themes = PlatformUI.getWorkbench().getService(IThemeEngine.class);
    ITheme light = themes.getActiveTheme();
    onUi(() -> themes.setTheme("org.eclipse.e4.ui.css.theme.e4_dark", false));
    try {
      eventually(
          () ->
              assertThat(colours.get())
                  .doesNotHaveDuplicates()
                  .allMatch(colour -> brightness(colour) > 135));
    } finally {
      onUi(() -> themes.setTheme(light, false));
    }
  }

  private static double brightness(RGB colour) {
    return 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue;
  }

  @Test
  void foldsAndKeepsAFoldThroughAnEdit() throws Exception {
    Editor editor = openExample("pressure.jir");
    editor.on("func @twice");
    eventually(
        () -> {
          editor.viewer.doOperation(ProjectionViewer.COLLAPSE);
          assertThat(editor.widget.getText())
              .contains("func @twice", "%x2 = mul")
              .doesNotContain("%y = add");
        });
    editor.replace("// Seven", "func @more() {\n^entry:\n  print 777\n  return\n}\n// Seven");
    editor.on("func @more");
    eventually(
        () -> {
          editor.viewer.doOperation(ProjectionViewer.COLLAPSE);
          assertThat(editor.widget.getText()).doesNotContain("777");
        });
    onUi(() -> assertThat(editor.widget.getText()).doesNotContain("%y = add"));
  }

  @Test
  void keepsTheCursorAtTheEndOfTheCodeAndNotOfItsHint() throws Exception {
    Editor editor = openExample("sum.jir");
    editor.after("%i = copy i64 0").awaitHints();
    onUi(
        () -> {
          // Eclipse makes room for a hint as it paints it.
          Image picture = new Image(editor.widget.getDisplay(), 800, 600);
          GC gc = new GC(picture);
          editor.widget.print(gc);
          gc.dispose();
          picture.dispose();
          int end = editor.widget.getCaretOffset();
          IntUnaryOperator x = back -> editor.widget.getLocationAtOffset(end - back).x;
          assertThat(x.applyAsInt(0) - x.applyAsInt(1))
              .isCloseTo(x.applyAsInt(1) - x.applyAsInt(2), within(1));
        });
  }
}
