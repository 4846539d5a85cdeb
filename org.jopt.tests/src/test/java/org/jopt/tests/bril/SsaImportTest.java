package org.jopt.tests.bril;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.tests.bril.Imports.output;
import static org.jopt.tests.bril.Imports.printed;

import java.util.Random;
import org.jopt.core.bril.Bril;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SsaImportTest {
  private static String diamond(String left, String right, String join) {
    return "@main(c: bool) { br c .left .right; .left: a: int = const 1; %s jmp .join; .right: b: int = const 2; %s .join: %s }"
        .formatted(left, right, join);
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', x: int = phi a .left b .right;",
    "'', '', x: int = phi .right .left b a;",
    "'', '', x = phi a b a .left .right .removed;",
    "set x a;, set x b;, x: int = get;",
    "set x a;, set x b;, print c; x = get;"
  })
  void bothSpellingsBecomeAPhi(String left, String right, String join) {
    assertThat(printed(diamond(left, right, join + "print x;")))
        .contains("^join:\n  %x = phi i64 [^left: %a], [^right: %b]\n")
        .doesNotContain("shadow");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a .left", "a .left __undefined .right", "a .left a .right", "a .left c .right"})
  void aPathWithNoValueGivesUndef(String operands) {
    assertThat(printed(diamond("", "", "x: int = phi " + operands + ";")))
        .contains("%x = phi i64 [^left: %a], [^right: undef]");
  }

  @Test
  void anAnnotationDecidesWhereTypesMeet() {
    String bril = diamond("set x a;", "set x c;", "x: int = get; y = id x; print y;");
    assertThat(output(bril, "true")).isEqualTo("1");
  }

  @Test
  void aSetCapturesTheValueAtThatMoment() {
    String bril = diamond("set x a; a = add a a;", "set x b;", "x: int = get; print x;");
    assertThat(output(bril, "true")).isEqualTo("1");
    assertThat(output(bril, "false")).isEqualTo("2");
  }

  @Test
  void getsSwapButOlderPhisRunInOrder() {
    String loop =
        """
        @main { .start: a = const 1; b = const 2; again = const true; set x a; set y b;
        .loop: MERGE print x y; set x y; set y x; go = id again; again = const false; br go .loop .end;
        .end: }
        """;
    assertThat(output(loop.replace("MERGE", "x: int = get; y: int = get;"))).isEqualTo("1 2 2 1");
    String older =
        loop.replace("MERGE", "x: int = phi a .start y .loop; y: int = phi b .start x .loop;");
    assertThat(output(older)).isEqualTo("1 2 2 2");
    assertThat(Imports.messages(Bril.fromText("f", older)))
        .singleElement()
        .asString()
        .contains("warning: Bril runs a phi where it stands");
  }

  @Test
  void randomProgramsPrintWhatADirectEvaluationPrints() {
    for (int seed = 0; seed < 500; seed++) {
      RandomBril program = new RandomBril(new Random(seed), RandomBril.DEFINED);
      assertThat(output(program.text())).as(program.text()).isEqualTo(program.evaluate());
    }
  }
}
