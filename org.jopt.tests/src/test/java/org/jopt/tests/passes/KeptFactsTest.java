package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.Liveness;
import org.jopt.core.analysis.Loops;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.InstructionMap;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.passes.Pass;
import org.jopt.core.passes.Pipeline;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Origin;
import org.jopt.core.transform.Remark;
import org.jopt.core.verify.Verifier;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

/** A function knows what an edit changed, and keeps the facts that the edit leaves true. */
class KeptFactsTest {
  private final Program program =
      Programs.parse(
          """
          func @f(%n: i64) {
          ^entry:
            %i = copy i64 0
            jump ^loop
          ^loop:
            %i = add i64 %i, 1
            %more = lt i64 %i, %n
            branch %more, ^loop, ^done
          ^done:
            return
          }
          """);
  private final Function function = program.functions().get(0);
  private final Block loop = function.block(1);
  private final Block done = function.block(2);
  private final Variable counter = loop.instructions().get(0).result();

  private static Instruction print(Value value) {
    return new Instruction(Opcode.PRINT, Scalar.VOID, List.of(), List.of(value), Origin.NONE);
  }

  @Test
  void anEditOfInstructionsKeepsTheFactsAboutFlowOnly() {
    Facts before = Facts.of(function);
    Loops loops = before.loops();
    assertThat(before.liveness().isLiveIn(counter, done.id())).isFalse();
    loop.instructions().replaceAll(each -> each);
    assertThat(Facts.of(function)).isSameAs(before);
    done.instructions().add(0, print(counter));
    assertThat(Facts.of(function).loops()).isSameAs(loops);
    assertThat(Facts.of(function.copy()).loops()).isSameAs(loops);
    assertThat(Facts.of(function).liveness().isLiveIn(counter, done.id())).isTrue();
  }

  @Test
  void everyWayToChangeAnEdgeIsNoticed() {
    Instruction jump = Instruction.jump(done.label(), Origin.NONE);
    List<Consumer<List<Instruction>>> edits =
        List.of(
            list -> list.set(2, jump),
            list -> list.subList(1, 3).replaceAll(each -> each.isTerminator() ? jump : each),
            list -> list.removeIf(Instruction::isTerminator),
            list -> list.add(jump),
            list -> Collections.swap(list, 1, 2),
            List::clear);
    for (Consumer<List<Instruction>> edit : edits) {
      Function copy = function.copy();
      assertThat(Facts.of(copy).loops().hasCycles()).isTrue();
      edit.accept(copy.block(loop.id()).instructions());
      assertThat(Facts.of(copy).loops().hasCycles()).isFalse();
    }
    assertThat(Facts.of(function).loops().hasCycles()).isTrue();
  }

  @Test
  void factsOfAnEarlierVersionStayButDoNotGrow() {
    Facts before = Facts.of(function);
    Liveness liveness = before.liveness();
    done.instructions().add(0, print(counter));
    assertThat(before.liveness()).isSameAs(liveness);
    assertThatThrownBy(before::ssa).hasMessageContaining("@f was edited");
  }

  @Test
  void theCheckOfKeptFactsFindsAWrongOne() {
    Facts facts = Facts.of(function);
    assertThat(facts.loops().hasCycles() && facts.areFresh()).isTrue();
    facts.cfg().successors(loop.id())[0] = done.id();
    assertThat(facts.areFresh()).isFalse();
    assertThatThrownBy(() -> Pass.DCE.run(program, remark -> {}))
        .hasMessageContaining("stale facts");
  }

  @Test
  void anInstructionOfAnotherFunctionGetsAnIdOfItsOwn() {
    Function other =
        Programs.parse("func @g() {\n^a:\n  print 7\n  return\n}\n").functions().get(0);
    Instruction foreign = other.entry().instructions().get(0);
    int id = foreign.id();
    done.instructions().add(0, foreign);
    assertThat(function.code()).map(Instruction::id).doesNotHaveDuplicates();
    assertThat(foreign.id()).isEqualTo(id);
    assertThat(done.instructions().get(0).operands()).isEqualTo(foreign.operands());
  }

  @Test
  void anEditDuringAWalkIsRefused() {
    assertThatThrownBy(() -> loop.instructions().forEach(loop.instructions()::remove))
        .isInstanceOf(ConcurrentModificationException.class);
  }

  @Test
  void anInstructionInTwoPlacesIsAnError() {
    done.instructions().add(0, loop.instructions().get(0));
    assertThat(Verifier.verify(program))
        .extracting(Diagnostic::message)
        .containsExactly("one instruction stands in two places; add a copy of it");
  }

  @Test
  void aPassSeesAnEditOfAFileThatWasAnalysed() {
    String text =
        """
        func @step(%self: ptr) -> i64 {
        ^entry:
          %step = captured i64 %self, step
          return %step
        }
        func @main() {
        ^entry:
          %set = closures (get: @step), (step: 1)
          print %set
          return
        }
        """;
    Program edited = Programs.parse(text);
    Program other = Programs.parse(text.replace(": 1", ": 2"));
    assertThat(Verifier.verify(edited)).isEmpty();
    List<Instruction> main = edited.functions().get(1).block(0).instructions();
    List<Operand> two = other.functions().get(1).code().get(0).operands();
    main.set(0, main.get(0).recast(Opcode.CLOSURES, Scalar.VOID, two));
    assertThat(Printer.print(Pass.ALIASES.run(edited, remark -> {}))).contains("return 2");
  }

  @Test
  void aSideTableKeepsItsOrderAndKnowsOnlyItsOwnKeys() {
    List<Instruction> code = function.code();
    Map<Instruction, String> table = new InstructionMap<>();
    table.put(code.get(3), "first");
    table.put(code.get(0), "gone");
    table.put(code.get(1), "last");
    table.keySet().remove(code.get(0));
    assertThat(table.values()).containsExactly("first", "last");
    assertThat(table.get(code.get(3).withComments(Comments.NONE))).isNull();
    assertThatThrownBy(() -> table.put(print(counter), ""))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aPipelineGivesWhatItsPassesGiveOneByOne() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/jir/inline"))) {
      for (Path file : files.toList()) {
        Program start = Programs.parse(Files.readString(file));
        String text = Printer.print(start);
        List<Remark> apart = new ArrayList<>();
        Program stepped = start;
        for (Pass pass : Pass.optimizing()) {
          stepped = pass.run(stepped, apart::add);
        }
        List<Remark> together = new ArrayList<>();
        assertThat(
                Printer.print(
                    Pipeline.run(
                        start, Pass.optimizing(), step -> together.addAll(step.remarks()))))
            .isEqualTo(Printer.print(stepped));
        assertThat(together).isNotEmpty().isEqualTo(apart);
        assertThat(Printer.print(start)).isEqualTo(text);
      }
    }
  }
}
