package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.transform.Remark;
import org.jopt.core.transform.Scope;
import org.jopt.tests.support.Pipelines;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

/** What a pass does with a file beyond its functions, and with extreme shapes. */
class WholeProgramTest {
  private static String function(String head, String body) {
    return head + "() {\n^entry:\n" + body + "\nreturn\n}\n";
  }

  @Test
  void inliningRemovesOnlyThePrivateFunctionsThatItUsedUp() {
    Program program =
        Programs.parse(
            "data @table = @listed\n"
                + function("private func @spent", "call @inner()")
                + function("private func @inner", "print 1")
                + function("private func @listed", "print 2")
                + function("private func @idle", "call @growing()")
                + function("private func @growing", "%mark = stack.save")
                + function("func @exported", "print 3")
                + function(
                    "private func @main",
                    "call @spent()\ncall @listed()\ncall @exported()\ncall @growing()"));
    assertThat(Pipelines.run(program, List.of(Pass.INLINE), remark -> {}).functions())
        .map(Function::name)
        .containsExactly("listed", "idle", "growing", "exported", "main");
  }

  @Test
  void callsThatDoubleAtEachLevelStopGrowing() {
    StringBuilder text = new StringBuilder(function("func @f0", "print 1"));
    for (int level = 1; level <= 40; level++) {
      text.append(function("func @f" + level, "call @f%d()\n".formatted(level - 1).repeat(2)));
    }
    Program inlined =
        Pipelines.run(Programs.parse(text.toString()), List.of(Pass.INLINE), remark -> {});
    assertThat(inlined.function("f40").orElseThrow().instructions().count()).isBetween(10L, 700L);
  }

  @Test
  void arithmeticLeavesMoreLoopsThanThereAreRounds() {
    int depth = 300;
    StringBuilder text = new StringBuilder("func @f(%a: i64, %c: bool) {\n^entry:\njump ^in0\n");
    for (int level = 0; level < depth; level++) {
      text.append("^in%d:\njump ^in%d\n".formatted(level, level + 1));
    }
    text.append("^in%d:\n%%x = mul i64 %%a, %%a\nprint %%x\njump ^out%d\n".formatted(depth, depth));
    for (int level = depth; level > 0; level--) {
      text.append("^out%d:\nbranch %%c, ^in%d, ^out%d\n".formatted(level, level - 1, level - 1));
    }
    Program program = Programs.parse(text + "^out0:\nreturn\n}\n");
    Function hoisted = Pipelines.run(program, List.of(Pass.HOIST), remark -> {}).functions().get(0);
    assertThat(hoisted.entry().instructions())
        .map(Instruction::opcode)
        .containsExactly(Opcode.MUL, Opcode.JUMP);
  }

  @Test
  void functionsInParallelGiveWhatEachGivesAlone() {
    Program program =
        Programs.parse(
            IntStream.range(0, 200)
                .mapToObj(
                    i ->
                        function(
                            "func @f" + i,
                            "%%x = add i64 %d, 1\nprint %%x\ncall @f%d()".formatted(i, i / 2)))
                .collect(Collectors.joining()));
    for (Pass pass : List.of(Pass.FOLD, Pass.INLINE)) {
      List<Remark> together = new ArrayList<>();
      List<Remark> alone = new ArrayList<>();
      Program oneByOne =
          program.mapFunctions(
              each -> {
                Pass.Result result = pass.run(each, program.symbols(), Scope.FUNCTION);
                alone.addAll(result.remarks());
                return result.function();
              });
      assertThat(Printer.print(pass.run(program, together::add)))
          .isEqualTo(Printer.print(oneByOne));
      assertThat(together).isNotEmpty().isEqualTo(alone);
    }
  }
}
