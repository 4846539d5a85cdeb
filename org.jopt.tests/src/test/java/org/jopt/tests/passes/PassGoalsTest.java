package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.transform.Scope;
import org.jopt.tests.generator.RandomProgram;
import org.jopt.tests.support.Pipelines;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

/** A pass that did nothing would keep behaviour too, so these ask that it finishes its job. */
class PassGoalsTest {
  @Test
  void passesDoWhatTheyAreFor() {
    for (int seed = 0; seed < 300; seed++) {
      Program program = Programs.parse(RandomProgram.of(seed).text());
      Function ssa = main(program, Pass.SSA);
      assertThat(ssa.instructions().flatMap(each -> each.results().stream()))
          .as("seed %d", seed)
          .doesNotHaveDuplicates()
          .doesNotContainAnyElementsOf(ssa.parameters());
      assertThat(Pass.SSA.run(ssa, program.symbols(), Scope.FUNCTION).changed())
          .as("seed %d", seed)
          .isFalse();
      assertThat(main(program, Pass.SSA, Pass.COPY, Pass.UNSSA).instructions())
          .as("seed %d", seed)
          .noneMatch(Instruction::isPhi);
      Function hoisted = main(program, Pass.HOIST);
      assertThat(Pass.HOIST.run(hoisted, program.symbols(), Scope.FUNCTION).changed())
          .as("seed %d", seed)
          .isFalse();
    }
  }

  private static Function main(Program program, Pass... passes) {
    return Pipelines.run(program, List.of(passes), remark -> {}).function("main").orElseThrow();
  }
}
