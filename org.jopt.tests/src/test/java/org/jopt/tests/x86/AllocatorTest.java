package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jopt.tests.x86.Lowered.repeated;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Variable;
import org.jopt.core.x86.Spill;
import org.jopt.core.x86.Transfer;
import org.jopt.core.x86.X86;
import org.jopt.tests.generator.RandomProgram;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

/** The quality of the allocator's decisions. That they are right is the checker's business. */
class AllocatorTest {
  @Test
  void copiesAndPhisCoalesce() {
    Lowered loop =
        Lowered.of(
            """
            func @f(%n: i64, %x: f64) -> f64 {
            ^entry:
              %m = copy i64 %n
              jump ^loop
            ^loop:
              %i = phi i64 [^entry: %m], [^loop: %j]
              %y = phi f64 [^entry: %x], [^loop: %z]
              %z = mul f64 1.5, %y
              %j = sub i64 %i, 1
              %more = gt i64 %j, 0
              branch %more, ^loop, ^done
            ^done:
              return %z
            }
            """);
    assertThat(loop.mnemonics()).containsExactly("mulsd", "subq", "testq", "jg", "ret");
  }

  @Test
  void tausCostNothing() {
    Lowered taus =
        Lowered.of(
            """
            func @f(%given: tau, %p: ptr, %c: bool) -> i64 {
            ^entry:
              %safe = tau.safe
              %here = tau.point
              jump ^next
            ^next:
              %joined = phi tau [^entry: %safe]
              %either = select tau %c, %joined, %here
              %both = tau.and %either, %given
              %same = copy tau %both
              %x = load i64 [%p], %same
              return %x
            }
            """);
    assertThat(taus.code()).containsExactly("movq (%rdi), %rax", "ret");
    assertThat(taus.line("%both").resultLocation()).isEmpty();
  }

  @Test
  void anAdditionBetweenCompareAndBranchSparesTheFlags() {
    String text =
        """
        func @f(%i: i64, %n: i64) -> i64 {
        ^loop:
          %more = lt i64 %i, %n
          %i = OPCODE i64 %i, 7
          %zero = copy i64 0
          branch %more, ^loop, ^done
        ^done:
          return %zero
        }
        """;
    Lowered adding = Lowered.of(text.replace("OPCODE", "add"));
    assertThat(adding.line("%more").resultLocation()).contains("flags");
    assertThat(adding.mnemonics()).containsExactly("cmpq", "leaq", "movl", "jl", "ret");
    Lowered multiplying = Lowered.of(text.replace("OPCODE", "mul"));
    assertThat(multiplying.state("%more").locations()).doesNotContain("flags");
    assertThat(multiplying.mnemonics()).contains("setl", "xorl", "testb");
  }

  @Test
  void eachAssignmentOfABoolIsFusedOnItsOwn() {
    Lowered reused =
        Lowered.of(
            """
            func @f(%a: i64, %b: i64) -> bool {
            ^entry:
              %c = lt i64 %a, %b
              branch %c, ^again, ^no
            ^again:
              %c = eq i64 %a, 5
              return %c
            ^no:
              return false
            }
            """);
    assertThat(reused.line("%c = lt").resultLocation()).contains("flags");
    assertThat(reused.line("%c = eq").resultLocation()).contains("rax");
    assertThat(reused.state("%c").locations()).containsExactly("flags", "rax");
  }

  @Test
  void aValueAcrossACallGetsACalleeSavedRegisterButAFloatIsSpilled() {
    Lowered call =
        Lowered.of(
            """
            func @f(%p: ptr, %x: f64) -> f64 {
            ^entry:
              %kept = load i64 [%p]
              call @g()
              %y = itof f64 %kept
              store f64 %x, [@out]
              return %y
            }
            extern func @g()
            data @out = f64 0
            """);
    assertThat(call.state("%kept").locations()).containsExactly("rbx");
    assertThat(call.state("%kept").spill()).isEmpty();
    Variable x = call.variable("%x");
    assertThat(call.line("call").spills()).containsExactly(new Transfer(x, "xmm0", "[rbp-8]"));
    assertThat(call.line("store").reloads()).containsExactly(new Transfer(x, "[rbp-8]", "xmm1"));
    Spill spill = call.state("%x").spill().orElseThrow();
    assertThat(spill.reason())
        .isEqualTo("it lives across a call, and no float register is callee-saved");
    assertThat(spill.where()).isEqualTo(call.instruction("call").origin());
    assertThat(spill.pressure()).isEqualTo(2);
    assertThat(spill.peak()).isEqualTo(call.instruction("store").origin());
  }

  @Test
  void inABlockTheValueThatIsNeededLastIsSpilled() {
    Lowered block =
        Lowered.of(
            "func @f() {\n^entry:\n"
                + repeated(15, "%v# = load.volatile i64 [@cell]\n")
                + "store i64 %v14, [@cell]\n"
                + repeated(14, "store i64 %v#, [@cell]\n")
                + "return\n}\nprivate data @cell = i64 0\n");
    assertThat(block.report().peakPressure()).isEqualTo(15);
    assertThat(block.transfersIn("^entry"))
        .map(transfer -> transfer.variable().name())
        .containsExactly("v13", "v13");
    Spill spill = block.state("%v13").spill().orElseThrow();
    assertThat(spill.reason()).contains("its next use is the farthest away");
    assertThat(spill.where()).isEqualTo(block.instruction("%v14").origin());
  }

  @Test
  void beyondTheBlockLoopDepthWeighsMore() {
    // The hot value is read once, but in a loop; the others are read twice, outside it.
    Lowered weights =
        Lowered.of(
            "func @f() {\n^entry:\n%hot = load.volatile i64 [@cell]\n"
                + repeated(14, "%v# = load.volatile i64 [@cell]\n")
                + "jump ^after\n^after:\n"
                + repeated(14, "store i64 %v#, [@cell]\n").repeat(2)
                + "jump ^loop\n^loop:\nstore i64 %hot, [@cell]\njump ^loop\n}\n"
                + "data @cell = i64 0\n");
    assertThat(weights.line("%v13").spills()).hasSize(1);
    Variable victim = weights.line("%v13").spills().get(0).variable();
    assertThat(victim.name()).isEqualTo("v0");
    assertThat(weights.report().of(victim).spill().orElseThrow().reason())
        .contains("lowest spill weight", "2 uses");
  }

  @Test
  void whatALoopDoesNotReadIsSpilledOutsideIt() {
    Lowered loop =
        Lowered.of(
            "func @f(%n: i64) {\n^entry:\n"
                + repeated(12, "%idle# = load.volatile i64 [@cell]\n")
                + "jump ^loop\n^loop:\n"
                + repeated(8, "%t# = load.volatile i64 [@cell]\n")
                + repeated(8, "%n = sub i64 %n, %t#\n")
                + "%more = gt i64 %n, 0\nbranch %more, ^loop, ^done\n^done:\n"
                + repeated(12, "store i64 %idle#, [@cell]\n")
                + "return\n}\ndata @cell = i64 0\n");
    assertThat(loop.transfersIn("^loop")).isEmpty();
    assertThat(loop.line("jump").spills()).hasSize(21 - 14);
    Spill spill = loop.state("%idle11").spill().orElseThrow();
    assertThat(spill.reason())
        .isEqualTo("the loop at ^loop, where up to 21 integer values are live, does not read it");
    assertThat(spill.where().lineText()).containsAnyOf("%t7 = ", "%n, %t0");
    // Its life is split: a register, then memory, then a register again.
    Variable idle = loop.variable("%idle11");
    assertThat(loop.block("^entry").locationOnExit(idle).orElseThrow()).startsWith("r");
    assertThat(loop.block("^loop").locationOnEntry(idle).orElseThrow()).startsWith("[rbp-");
    assertThat(loop.line("store i64 %idle11").reloads()).hasSize(1);
  }

  @Test
  void aLoopKeepsItsValuesClearOfCallsAndDivisions() {
    Lowered loop =
        Lowered.of(
            """
            func @f(%a: i64, %b: i64, %n: i64) -> i64 {
            ^entry:
              jump ^loop
            ^loop:
              %q = div i64 %a, %b
              call @g(%q)
              %n = sub i64 %n, 1
              %more = ne i64 %n, 0
              branch %more, ^loop, ^done
            ^done:
              return %a
            }
            extern func @g(i64)
            """);
    assertThat(loop.transfersIn("^loop")).isEmpty();
    for (String name : List.of("%a", "%b", "%n")) {
      Optional<String> onEntry = loop.block("^loop").locationOnEntry(loop.variable(name));
      assertThat(onEntry.orElseThrow()).matches("rbx|r1[2-5]");
      assertThat(loop.block("^loop").locationOnExit(loop.variable(name))).isEqualTo(onEntry);
    }
  }

  @Test
  void aConstantOrAnAddressIsMadeAgainAndNotSpilled() {
    Lowered call =
        Lowered.of(
            "func @f() {\n^entry:\n%x = copy f64 1.5\n"
                + repeated(8, "%p# = addr [@cell + #]\n")
                + "call @g()\njump ^next\n^next:\nstore f64 %x, [@cell]\n"
                + repeated(8, "store.volatile ptr %p#, [@cell]\nstore.volatile ptr %p#, [@cell]\n")
                + "return\n}\nextern func @g()\nprivate data @cell = i64 0, 0\n");
    assertThat(call.transfersIn("^entry")).isEmpty();
    assertThat(call.transfersIn("^next")).isEmpty();
    assertThat(call.block("^next").locationOnEntry(call.variable("%x"))).contains("remade");
    assertThat(call.mnemonics()).filteredOn("leaq"::equals).hasSize(8 + 3);
  }

  @Test
  void anAddressFromTheLoadersTableIsReadAgainAndNotSpilled() {
    Lowered call =
        Lowered.of(
            "func @f() {\n^entry:\n"
                + repeated(8, "%p# = copy ptr @cell#\n")
                + "call @g()\n"
                + repeated(8, "call @g(%p#, %p#)\n")
                + "return\n}\nextern func @g(...)\n"
                + repeated(8, "data @cell# = i64 0\n"));
    assertThat(call.transfersIn("^entry")).isEmpty();
    assertThat(call.code()).filteredOn(line -> line.contains("@GOTPCREL")).hasSizeGreaterThan(8);
  }

  @Test
  void aValueIsStoredWhereItIsMadeIfThatRunsLessOften() {
    String guardedCall =
        "branch %c, ^call#, ^after#\n^call#:\ncall @g()\njump ^after#\n^after#:\nstore f64 %x, [@cell]\n";
    IntFunction<Lowered> withCalls =
        count ->
            Lowered.of(
                "func @f(%c: bool) {\n^entry:\n%x = load f64 [@cell]\n"
                    + repeated(count, guardedCall)
                    + "return\n}\nextern func @g()\ndata @cell = f64 0\n");
    assertThat(withCalls.apply(1).line("call").spills()).hasSize(1);
    Lowered many = withCalls.apply(6);
    assertThat(many.line("branch").spills()).hasSize(1);
    assertThat(many.line("call").spills()).isEmpty();
    assertThat(many.state("%x").spill().orElseThrow().reason()).endsWith("runs less often");
  }

  @Test
  void valuesThatNeverMeetShareASlot() {
    Lowered sequence =
        Lowered.of(
            "func @f() {\n^entry:\n"
                + repeated(50, "%x# = call @g()\ncall @g()\nstore f64 %x#, [@cell]\n")
                + "return\n}\nextern func @g() -> f64\ndata @cell = f64 0\n");
    assertThat(sequence.state("%x49").locations()).contains("[rbp-8]");
    assertThat(sequence.code()).contains("subq $16, %rsp");
  }

  @Test
  void phisInMemoryCanSwap() {
    String pairs =
        "%a# = phi i64 [^entry: 1#], [^loop: %b#]\n%b# = phi i64 [^entry: 2#], [^loop: %a#]\n";
    String text =
        "func @main(%n: i64) {\n^entry:\njump ^loop\n^loop:\n"
            + repeated(20, pairs)
            + "%n = sub i64 %n, 1\n%more = ne i64 %n, 0\nbranch %more, ^loop, ^done\n^done:\n"
            + repeated(20, "print %a#, %b#\n")
            + "return\n}\n";
    Lowered swaps = Lowered.of(text);
    List<Transfer> spills = swaps.line("branch").spills();
    assertThat(spills)
        .anyMatch(
            one ->
                spills.stream()
                    .anyMatch(
                        other -> other.from().equals(one.to()) && other.to().equals(one.from())));
    assertThat(Native.run(swaps.program(), List.of("2")).text()).isEqualTo(repeated(20, "2# 1#\n"));
  }

  @Test
  void theSameProgramGivesTheSameAssembly() {
    String text = RandomProgram.of(3).text();
    assertThat(X86.assembly(Programs.parse(text), X86.Target.EXECUTABLE))
        .isEqualTo(X86.checkedAssembly(Programs.parse(text), X86.Target.EXECUTABLE));
  }

  @Test
  void aDeepNestOfLoopsNeedsNoDeepStack() {
    int depth = 10_000;
    StringBuilder text = new StringBuilder("func @f(%i: i64, %go: bool) {\n");
    for (int i = 0; i < depth; i++) {
      text.append("^h%s:\n%%i = add i64 %%i, 1\njump ^h%s\n".formatted(i, i + 1));
    }
    text.append("^h%s:\n".formatted(depth));
    for (int i = depth - 1; i >= 0; i--) {
      text.append("branch %%go, ^h%s, ^t%s\n^t%s:\n".formatted(i, i, i));
    }
    Lowered nest = Lowered.of(text + "return\n}\n");
    assertThat(nest.state("%i").locations()).containsExactly("rdi");
  }

  @Test
  void loweringCanBeCancelled() {
    Program program = Programs.parse(RandomProgram.of(0).text());
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> X86.lower(program.functions().get(0), program.symbols()))
          .isInstanceOf(CancellationException.class);
    } finally {
      Thread.interrupted();
    }
  }
}
