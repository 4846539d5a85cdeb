package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Nothing that a user writes becomes markup in a hover. */
class OddNamesTest extends WithEditor {
  private static final String CODE_SPAN = "(?<![`\\\\])(`++).*?(?<!`)\\1(?!`)";

  /** The hover without its code spans and escapes, which leaves what Markdown would obey. */
  private static String markup(String hover) {
    return hover.replaceAll(CODE_SPAN, "").replaceAll("\\\\.", "");
  }

  @Test
  void aNameStaysText() {
    String name = "%\"`<b>[a](b)\\\"\\n# ``\"";
    Buffer buffer = open("func @f(" + name + ": i64) {\n^a:\n  print " + name + "\n  return\n}\n");
    for (String mark : new String[] {"|print", "print %|"}) {
      assertThat(buffer.hover(mark)).contains("<b>[a](b)");
      assertThat(markup(buffer.hover(mark))).doesNotContain("<b>", "[a]", "\n#");
    }
  }

  @Test
  void namesThatTouchInACommentStayText() {
    Buffer buffer = open("// %a%\"`<b>\" and <i>\nextern func @g()\n");
    assertThat(buffer.hover("@|g")).contains("<b>");
    assertThat(markup(buffer.hover("@|g"))).doesNotContain("<b>", "<i>");
  }

  @Test
  void aFileNameWithLineEndsStaysInItsRow() {
    Buffer buffer = open("func @f() {\n^a:\n  return <\"a\\n\\n@\\\"\\n\\n<b>\\\".c\":3>\n}\n");
    String hover = buffer.hover("|return");
    assertThat(hover.lines().filter(line -> line.contains("Source")))
        .singleElement()
        .asString()
        .endsWith(".c:3");
    assertThat(markup(hover)).doesNotContain("<b>");
  }
}
