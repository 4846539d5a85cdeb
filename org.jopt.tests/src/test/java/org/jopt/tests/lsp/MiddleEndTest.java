package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The passes of the middle end as quick fixes, and their reasons in hovers. */
class MiddleEndTest extends WithEditor {
  private static final String LARGE =
      "func @large(%x: i64) -> i64 {\n^entry:\n"
          + "  %x = mul i64 %x, %x\n".repeat(31)
          + "  return %x\n}\n";

  private static final String CALLER =
      """
      func @f(%a: i64) -> i64 {
      ^entry:
        %b = call @large(%a) // first
        %c = call @large(%b)
        return %c
      }
      """;

  @Test
  void aCallThatIsTooLargeSaysSoAndCanBeInlinedAlone() {
    Buffer buffer = open(CALLER + LARGE);
    assertThat(buffer.hover("%b = |call"))
        .contains("is not inlined", "31 instructions", "limit here is 30");
    assertThat(buffer.titles("%b = |call")).doesNotContain("Inline calls in @f");
    buffer.apply("%b = |call", "Inline this call of @large");
    assertThat(buffer.text())
        .containsOnlyOnce("= call")
        .contains("// first", "%c = call @large(%b)", LARGE);
  }

  @Test
  void offersFollowEditsOfTheCallee() {
    Buffer buffer = open(CALLER + LARGE);
    assertThat(buffer.titles("%b = |call")).contains("Inline this call of @large");
    buffer.replace("  %x = mul i64 %x, %x\n  return %x", "  return %y");
    assertThat(buffer.titles("%b = |call")).noneMatch(title -> title.startsWith("Inline"));
    assertThat(buffer.hover("%b = |call")).contains("it has an error");
    buffer.replace("return %y", "return %x");
    assertThat(buffer.titles("%b = |call")).contains("Inline calls in @f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "%six = |mul;Fold constants here only;%six = copy i64 6 // two threes",
        "%half = |udiv;Reduce strength here only;%half = ushr i64 %n, 1",
        "%back = |load;Reuse loaded values in @f;%back = copy i64 %n",
        "|branch %big;Simplify control flow in @f;%least = select i64 %big, 9, %n",
        "^lo|op:;Unroll loops in @f;^loop.1:"
      })
  void eachPassIsOfferedOnTheLineThatItChanges(String mark, String title, String result) {
    Buffer buffer =
        open(
            """
            func @f(%p: ptr, %n: i64) {
            ^entry:
              %six = mul i64 2, 3 // two threes
              %half = udiv i64 %n, 2
              %fifth = udiv i64 %n, 5
              store i64 %n, [%p]
              %back = load i64 [%p]
              %big = gt i64 %n, 9
              branch %big, ^cut, ^join
            ^cut:
              jump ^join
            ^join:
              %least = phi i64 [^entry: %n], [^cut: 9]
              %i = copy i64 0
              jump ^loop
            ^loop:
              print %six, %half, %fifth, %back, %least
              %i = add i64 %i, 1
              %more = lt i64 %i, 2
              branch %more, ^loop, ^done
            ^done:
              return
            }
            """);
    buffer.apply(mark, title);
    assertThat(buffer.text()).contains(result, "%fifth = udiv i64 %n, 5");
  }
}
