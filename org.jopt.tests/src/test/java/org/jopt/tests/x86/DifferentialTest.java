package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Program;
import org.jopt.core.runtime.Trap;
import org.jopt.tests.generator.RandomProgram;
import org.jopt.tests.interp.Run;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Corpus;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Native code must do what the interpreter does. */
class DifferentialTest {

  static void assertSameAsInterpreted(Program program) {
    Run expected = Run.of(program);
    assertThat(expected.outcome())
        .isInstanceOfAny(Outcome.Finished.class, Outcome.Trapped.class, Outcome.Stopped.class);
    Native.Result actual = Native.run(program, List.of());
    String complaint =
        expected.outcome() instanceof Outcome.Trapped trapped
            ? trapped.trap().report(program.source(), trapped.origin()) + "\n"
            : expected.outcome() instanceof Outcome.Stopped stopped
                ? Trap.report(program.source(), stopped.origin(), stopped.message()) + "\n"
                : "";
    assertThat(actual.err()).isEqualTo(complaint);
    assertThat(actual.text().split("\n", -1)).isEqualTo(expected.output().split("\n", -1));
    assertThat(actual.status()).isEqualTo(expected.outcome().status() & 0xFF);
  }

  @Test
  void largeRandomPrograms() {
    for (int seed = 0; seed < 25; seed++) {
      RandomProgram random = RandomProgram.large(seed);
      Program program = Programs.parse(random.text());
      assertThat(Native.runEach(program, random.commandLines()))
          .as("seed %d", seed)
          .map(Behaviour::of)
          .isEqualTo(
              random.commandLines().stream()
                  .map(each -> Behaviour.interpreted(program, each))
                  .toList());
    }
  }

  @TestFactory
  Stream<DynamicTest> brilProgramsPrintWhatBrilPrints() {
    return Corpus.runnable().stream()
        .map(
            entry ->
                dynamicTest(
                    entry.name(),
                    () -> {
                      Native.Result result = Native.run(entry.load(), entry.arguments());
                      assertThat(result.out()).isEqualTo(entry.expectedOutput());
                      assertThat(result.err()).isEmpty();
                    }));
  }

  /** Short binary fractions, whose decimal expansions end in a tie, and the ends of each range. */
  @Test
  void floatsPrintAlike() {
    List<Double> numbers = new ArrayList<>(List.of(Double.MAX_VALUE, Double.MIN_VALUE, 1e153));
    for (double limit : List.of(1e10, 1e-10, Double.MIN_NORMAL)) {
      numbers.addAll(List.of(limit, Math.nextDown(limit), Math.nextUp(limit)));
    }
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      numbers.add(Math.scalb(2.0 * random.nextInt(1 << 20) + 1, -18));
      numbers.add(-(1e10 + Math.scalb(2.0 * random.nextInt(1 << 20) + 1, -8)));
      numbers.add(Math.scalb(random.nextDouble(), random.nextInt(2000) - 1000));
    }
    String prints =
        numbers.stream().map(each -> "print " + each + "\n").collect(Collectors.joining());
    assertSameAsInterpreted(Programs.parse("func @main() {\n^entry:\n" + prints + "return\n}\n"));
  }
}
