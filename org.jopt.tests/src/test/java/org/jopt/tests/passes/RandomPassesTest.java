package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import org.jopt.core.interp.Interpreter;
import org.jopt.core.interp.Limits;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.transform.Scope;
import org.jopt.core.verify.Verifier;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.jopt.tests.support.Programs;
import org.jopt.tests.support.RandomPrograms;
import org.junit.jupiter.api.Test;

/** The interpreter is the oracle. {@code -Djopt.programs=N} runs more than the usual share. */
class RandomPassesTest {
  private static final int PROGRAMS = Integer.getInteger("jopt.programs", 1_500);
  private static final List<List<String>> COMMAND_LINES =
      List.of(List.of("0", "0"), List.of("1", "22"), List.of("2", "3"), List.of("9", "40"));

  /** The output, and where it trapped if it did; empty if it is undefined or does not end. */
  private static Optional<String> observe(Program program, List<String> arguments, long steps) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Outcome outcome = new Interpreter(program, out, Limits.DEFAULT.withSteps(steps)).run(arguments);
    String trap = outcome instanceof Outcome.Trapped trapped ? trapped.origin().text() : "";
    return outcome instanceof Outcome.Failed ? Optional.empty() : Optional.of(out + trap);
  }

  @Test
  void passesInAnyOrderAndScopeKeepBehaviourAndComments() {
    Map<Pass, Integer> changes = new EnumMap<>(Pass.class);
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Random random = new Random(31L * seed);
      String text = TangledPrograms.text(seed);
      Program original = Programs.parse(text);
      List<Optional<String>> expected =
          COMMAND_LINES.stream().map(arguments -> observe(original, arguments, 2_000)).toList();
      Program program = original;
      for (int step = 0; step < 6; step++) {
        Function tangle = program.function("tangle").orElseThrow();
        // Half of the time, one of the passes that this kind of program is hardest on.
        List<Pass> favoured =
            List.of(Pass.HOIST, List.of(Pass.ROTATE, Pass.TAUS, Pass.ALIASES).get(seed % 3));
        Pass pass = oneOf(random.nextBoolean() ? favoured : List.of(Pass.values()), random);
        Scope scope = scope(tangle, random);
        Pass.Result result = pass.run(tangle, program.symbols(), scope);
        String before = Printer.print(program);
        program = program.mapFunctions(each -> each == tangle ? result.function() : each);
        changes.merge(pass, result.changed() ? 1 : 0, Integer::sum);
        String after = Printer.print(program);
        if (result.changed()) {
          Programs.parse(after);
        }
        String story =
            "seed %d: %s on %s of%n%s%ngave%n%s".formatted(seed, pass, scope, before, after);
        assertThat(Verifier.verify(program)).as("%s", story).noneMatch(Diagnostic::isError);
        assertThat(result.remarks())
            .as("%s", story)
            .noneMatch(each -> each.message().contains("refused"));
        assertThat(notes(after)).as("%s", story).isEqualTo(notes(text));
        for (int i = 0; i < expected.size(); i++) {
          if (expected.get(i).isPresent()) {
            assertThat(observe(program, COMMAND_LINES.get(i), 20_000))
                .as("%s", story)
                .isEqualTo(expected.get(i));
          }
        }
      }
      Pipelines.throughText(program, List.of());
    }
    assertThat(changes.values())
        .hasSize(Pass.values().length)
        .allMatch(count -> count > PROGRAMS / 100);
  }

  @Test
  void optimizedNativeCodeAgreesWithTheInterpreter() {
    for (int seed = 0; seed < PROGRAMS / 25; seed++) {
      Program program = Programs.parse(TangledPrograms.text(seed));
      List<List<String>> defined =
          COMMAND_LINES.stream()
              .filter(arguments -> observe(program, arguments, 2_000).isPresent())
              .toList();
      List<Behaviour> expected =
          defined.stream().map(arguments -> Behaviour.interpreted(program, arguments)).toList();
      for (List<Pass> passes : List.of(List.<Pass>of(), Pass.optimizing())) {
        assertThat(Native.runEach(Pipelines.run(program, passes, remark -> {}), defined))
            .as("seed %d after %s", seed, passes)
            .map(Behaviour::of)
            .isEqualTo(expected);
      }
    }
  }

  private static List<String> notes(String text) {
    return Pattern.compile("// note \\d+")
        .matcher(text)
        .results()
        .map(each -> each.group())
        .sorted()
        .toList();
  }

  private static Scope scope(Function function, Random random) {
    return switch (random.nextInt(7)) {
      case 0 -> new Scope.OfVariable(oneOf(function.variables(), random));
      case 1 -> new Scope.OfInstruction(oneOf(function.instructions().toList(), random));
      case 2 -> new Scope.OfLoop(oneOf(function.blocks(), random).label());
      default -> Scope.FUNCTION;
    };
  }

  private static <T> T oneOf(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void passesDoWhatTheyAreFor() {
    for (int seed = 0; seed < PROGRAMS / 3; seed++) {
      Program program = Programs.parse(TangledPrograms.text(seed));
      Function ssa = tangle(program, Pass.SSA);
      assertThat(ssa.instructions().flatMap(each -> each.results().stream()))
          .doesNotHaveDuplicates()
          .doesNotContainAnyElementsOf(ssa.parameters());
      assertThat(Pass.SSA.run(ssa, program.symbols(), Scope.FUNCTION).changed()).isFalse();
      assertThat(tangle(program, Pass.SSA, Pass.COPY, Pass.UNSSA).instructions())
          .noneMatch(Instruction::isPhi);
      Function hoisted = tangle(program, Pass.HOIST);
      assertThat(Pass.HOIST.run(hoisted, program.symbols(), Scope.FUNCTION).changed()).isFalse();
    }
  }

  private static Function tangle(Program program, Pass... passes) {
    return Pipelines.run(program, List.of(passes), remark -> {}).function("tangle").orElseThrow();
  }

  @Test
  void programsOverAllOpcodesBehaveTheSameAfterEachPipeline() {
    for (int seed = 0; seed < PROGRAMS / 50; seed++) {
      Program program = Programs.parse(RandomPrograms.text(seed));
      Behaviour expected = Behaviour.interpreted(program, List.of());
      assertThat(expected.failure()).doesNotStartWith("undefined").doesNotStartWith("arguments");
      for (List<Pass> passes : Pipelines.standard()) {
        assertThat(Behaviour.interpreted(Pipelines.throughText(program, passes), List.of()))
            .as("seed %d after %s", seed, passes)
            .isEqualTo(expected);
      }
    }
  }
}
