package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Passes read the bodies of callees, which are often half typed. */
class BrokenCalleeTest extends WithEditor {
  private static final String BODY = "^in:\n  %y = add i64 %x, 1\n  return %y\n";
  private static final String FILE =
      "func @g(%x: i64) -> i64 {\n"
          + BODY
          + """
          }
          func @f(%n: i64) -> i64 {
          ^entry:
            %a = add i64 1, 2
            %b = call @g(%n)
            %c = add i64 %a, %b
            return %c
          }
          """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "  %y = add i64 %x, 1\n  jump ^in\n^in:\n  return %y\n",
        "^in:\n  return %x\n^in:\n  return 1\n",
        "^in:\n",
        "^in:\n  %y = add i64 %x, 1\n",
        "^in:\n  %y = add i64 %x,\n  return %y\n",
        "^in:\n  return\n",
        "^in:\n  jump ^nowhere\n",
        "^in:\n  return %missing\n",
        "^in:\n  %y = add f64 %x, 1\n  return %y\n",
        "^in:\n  jump ^next\n^next:\n  %y = phi i64 [^next: %x]\n  return %y\n"
      })
  void aCallerKeepsItsHoversAndActions(String broken) {
    Buffer buffer = open(FILE);
    assertThat(buffer.titles("|call")).contains("Inline this call of @g");
    buffer.replace(BODY, broken);
    assertThat(buffer.hover("|call")).contains("Live before");
    assertThat(buffer.titles("|call")).noneMatch(title -> title.startsWith("Inline"));
    buffer.apply("func |@f", "Optimize @f");
    assertThat(buffer.text()).contains("call @g(%n)").doesNotContain("1, 2");
  }
}
