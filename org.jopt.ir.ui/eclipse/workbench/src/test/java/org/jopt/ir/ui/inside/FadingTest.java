package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.List;
import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Color;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Test;

class FadingTest extends InWorkbench {
  private static final String NEEDLESS =
      """
      func @main(%n: i64) {
      ^entry:
        %kept = add i64 %n, 1
        %unused = add i64 %n, 2
        print %kept
        return
      ^island:
        print %n
        return
      }
      """;

  /** How far the first character of this text stands out from the background. */
  private static int contrast(Editor editor, String fragment) {
    StyleRange style = editor.widget.getStyleRangeAtOffset(editor.offset(fragment));
    Color ink =
        style == null || style.foreground == null
            ? editor.widget.getForeground()
            : style.foreground;
    Color paper = editor.widget.getBackground();
    return Math.abs(ink.getRed() - paper.getRed())
        + Math.abs(ink.getGreen() - paper.getGreen())
        + Math.abs(ink.getBlue() - paper.getBlue());
  }

  private static void awaitFaded(Editor editor, String faded, String itsLike) {
    eventually(
        () ->
            assertThat((double) contrast(editor, faded) / contrast(editor, itsLike))
                .as(faded)
                .isBetween(0.4, 0.6));
  }

  @Test
  void fadesAProvedClaimInLightAndDarkThemes() throws Exception {
    Editor editor = openExample("account.jir");
    IThemeEngine themes = PlatformUI.getWorkbench().getService(IThemeEngine.class);
    ITheme light = themes.getActiveTheme();
    try {
      for (boolean dark : List.of(false, true)) {
        if (dark) {
          onUi(() -> themes.setTheme("org.eclipse.e4.ui.css.theme.e4_dark", false));
        }
        eventually(() -> assertThat(editor.widget.getBackground().getRed() < 128).isEqualTo(dark));
        awaitFaded(editor, "%saves =", "%rate =");
        awaitFaded(editor, "= tau.hastype", "= getfield");
        awaitFaded(editor, "tau.hastype", "getfield");
      }
    } finally {
      onUi(() -> themes.setTheme(light, false));
    }
  }

  @Test
  void fadesUnusedValuesAndUnreachableBlocksUntilTheyAreNeeded() throws Exception {
    Editor editor = open("needless.jir", NEEDLESS);
    awaitFaded(editor, "%unused", "%kept");
    awaitFaded(editor, "^island", "^entry");
    awaitFaded(editor, "print %n", "print %kept");
    editor.replace("print %kept", "print %kept, %unused");
    eventually(() -> assertThat(contrast(editor, "%unused")).isEqualTo(contrast(editor, "%kept")));
    awaitFaded(editor, "print %n", "print %kept");
  }

  @Test
  void fadesWhatIsScrolledIntoSight() throws Exception {
    Editor editor = open("long.jir", "//\n".repeat(1_000) + NEEDLESS);
    eventually(() -> assertThat(editor.marked("hint")).isNotEmpty());
    editor.on("%unused");
    awaitFaded(editor, "%unused", "%kept");
  }
}
