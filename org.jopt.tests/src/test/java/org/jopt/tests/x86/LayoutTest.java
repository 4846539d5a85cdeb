package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jopt.core.x86.X86;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of blocks in the assembly, and the jumps that it saves. */
class LayoutTest {
  @Test
  void aLoopHasItsTestAtTheBottomAndItsFailuresOutOfLine() {
    Lowered loop =
        Lowered.of(
            """
            func @f(%i: i64, %n: i64) -> i64 {
            ^entry:
              jump ^test
            ^test:
              %more = lt i64 %i, %n
              branch %more, ^check, ^done
            ^done:
              %r = neg i64 %i
              return %r
            ^check:
              %wrong = eq i64 %i, 5
              branch %wrong, ^fail, ^step
            ^fail:
              unreachable
            ^step:
              %i = add i64 %i, 1
              jump ^test
            }
            """);
    assertThat(loop.mnemonics())
        .containsExactly("jmp", "cmpq", "je", "addq", "cmpq", "jl", "negq", "movq", "ret", "ud2");
    assertThat(X86.bareAssembly(loop.program(), X86.Target.OBJECT))
        .containsPattern("\\.p2align 4\n\\S+check:")
        .doesNotContain("#");
  }

  @Test
  void noJumpLeadsToAJumpButACycleOfThemRemains() {
    Lowered jumps =
        Lowered.of(
            """
            func @f(%c: bool) {
            ^entry:
              branch %c, ^first, ^done
            ^done:
              return
            ^first:
              jump ^second
            ^second:
              jump ^third
            ^third:
              jump ^second
            }
            """);
    assertThat(jumps.mnemonics()).containsOnlyOnce("jmp", "ret").hasSize(4);
  }

  @Test
  void aBranchDoesTheMovesOfItsBackEdgeFirst() {
    Lowered loop =
        Lowered.of(
            """
            func @f(%start: ptr, %end: ptr) {
            ^entry:
              jump ^loop
            ^loop:
              %p = phi ptr [^entry: %start], [^loop: %next]
              %next = addr [%p + 8]
              store ptr %next, [%p]
              %more = lt ptr %next, %end
              branch %more, ^loop, ^done
            ^done:
              return
            }
            """);
    assertThat(loop.mnemonics()).containsExactly("leaq", "movq", "cmpq", "movq", "jb", "ret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"return %r", "jump ^base"})
  void theBaseCaseOfARecursionMakesNoFrame(String end) {
    Lowered fibonacci =
        Lowered.of(
            """
            func @fib(%r: i64) -> i64 {
            ^entry:
              %small = lt i64 %r, 2
              branch %small, ^base, ^step
            ^step:
              %m = sub i64 %r, 1
              %a = call @fib(%m)
              %n = sub i64 %r, 2
              %b = call @fib(%n)
              %r = add i64 %a, %b
              END
            ^base:
              return %r
            }
            func @main() {
            ^entry:
              %r = call @fib(20)
              print %r
              return
            }
            """
                .replace("END", end));
    assertThat(fibonacci.mnemonics())
        .startsWith("cmpq", "jge", "movq", "ret", "pushq")
        .filteredOn("ret"::equals)
        .hasSize(2);
    assertThat(Native.run(fibonacci.program(), List.of()).text()).isEqualTo("6765\n");
  }
}
