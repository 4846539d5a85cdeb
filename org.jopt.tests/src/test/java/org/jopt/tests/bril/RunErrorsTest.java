package org.jopt.tests.bril;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.jopt.core.bril.Bril;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Bril refuses as it runs stops the imported program at the same line. */
class RunErrorsTest {
  private static final String UNDEFINED = "trap: uncaught exception of class bril.UndefinedValue";

  private static void assertBehaves(String bril, String argument, Behaviour expected) {
    Program imported = Imports.program(bril);
    for (Program program : List.of(imported, Pipelines.throughText(imported, Pass.optimizing()))) {
      assertThat(Behaviour.interpreted(program, List.of(argument))).isEqualTo(expected);
      assertThat(Behaviour.of(Native.run(program, List.of(argument)))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "u: int = undef; dead = add u one;",
        "u: int = undef; v = id u; print v;",
        "u: bool = undef; br u .end .end; .end:",
        "u: float = undef; v = fmul u u;",
        "u: int = undef; call @take u;",
        "call @give;",
        "u: int = undef; p: ptr<int> = alloc one; store p u;",
        "p: ptr<int> = undef; free p;",
        "u: int = undef; set v u; v: int = get; print v;",
        "c: bool = undef; print c;",
        "print __undefined;"
      })
  void everyUseOfUndefFails(String use) {
    assertBehaves(
        "@take(n: int) {} @give: int { u: int = undef; ret u; }"
            + "@main(c: bool) { one = const 1; print one; %s }".formatted(use),
        "true",
        new Behaviour("1\n", 1, UNDEFINED));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x: int = undef; br c .yes .end; .yes: x = const 7; .end: print x;",
        "u: int = undef; set x u; br c .yes .end; .yes: a = const 7; set x a; .end: x: int = get; print x;",
        ".top: br c .yes .end; .yes: a = const 7; .end: x: int = phi a .yes __undefined .top; print x;",
        "br c .yes .end; .yes: x = const 7; .end: print x;",
        "br c .yes .end; .yes: x = const 7; .end: dead = id x; y = const 7; print y;",
        "br c .yes .no; .no: print x; .yes: x = const 7; print x;"
      })
  void onlyThePathWithoutAValueFails(String body) {
    String bril = "@main(c: bool) { " + body + " }";
    assertBehaves(bril, "true", new Behaviour("7\n", 0, ""));
    assertBehaves(bril, "false", new Behaviour("", 1, UNDEFINED));
  }

  @Test
  void aMissingResultFails() {
    String bril =
        "@f(c: bool): bool { br c .yes .no; .yes: ret c; .no: } @main(c: bool) { r = call @f c; print r; }";
    assertBehaves(bril, "true", new Behaviour("true\n", 0, ""));
    assertBehaves(
        bril,
        "false",
        new Behaviour("", 1, "trap: uncaught exception of class bril.MissingResult"));
  }

  @Test
  void undefThatIsOnlyCopiedCostsNothing() {
    assertThat(Imports.printed("@main { u: int = undef; v = id u; set w v; w: int = get; }"))
        .doesNotContain("defined", "throw", "class");
  }

  @Test
  void theErrorAndTheWarningPointAtTheUse() {
    String bril = "@main(c: bool) {\nbr c .yes .end; .yes: x = const 7;\n.end:\nprint x;\n}";
    assertThat(Imports.messages(Bril.fromText("f", bril)))
        .containsExactly("4:7: warning: x is not assigned on every path here; then the run fails");
    assertThat(Native.run(Imports.program(bril), List.of("false")).err())
        .startsWith("test.bril:4:1: error: ");
  }

  @Test
  void randomProgramsFailWhereADirectEvaluationFails() {
    int failures = 0;
    for (int seed = 0; seed < 400; seed++) {
      RandomBril bril = new RandomBril(new Random(seed), RandomBril.WITH_UNDEF);
      String expected = bril.evaluate();
      Program imported = Imports.program(bril.text());
      for (Program program :
          List.of(imported, Pipelines.throughText(imported, Pass.optimizing()))) {
        Behaviour run = Behaviour.interpreted(program, List.of());
        String end = run.failure().replace(UNDEFINED, RandomBril.FAILS);
        assertThat((run.out().replace('\n', ' ') + end).strip())
            .as(bril.text())
            .isEqualTo(expected);
      }
      failures += expected.endsWith(RandomBril.FAILS) ? 1 : 0;
    }
    assertThat(failures).isBetween(100, 350);
  }
}
