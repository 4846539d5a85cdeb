package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import org.jopt.core.interp.Limits;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Reference;
import org.jopt.core.jvm.Jvm;
import org.jopt.core.passes.Pass;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.transform.Scope;
import org.jopt.core.verify.Verifier;
import org.jopt.core.x86.X86;
import org.jopt.core.x86.allocate.Allocator;
import org.jopt.core.x86.check.AllocationChecker;
import org.jopt.core.x86.machine.Binding;
import org.jopt.core.x86.select.Selector;
import org.jopt.core.x86.state.RegisterState;
import org.jopt.tests.interp.Run;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

/** What the file tests of exceptions cannot show. */
class ExceptionsTest {
  private static final String RETRY =
      """
      func @f(%x: i64, %y: i64) -> i64 {
      ^entry:
        %x = call @f(%x, %x) to ^fine unwind ^failed
      ^fine:
        return %x
      ^failed:
        %e = catch
        %sum = add i64 %x, %y
        return %sum
      }
      """;

  @Test
  void whatOnlyAHandlerReadsLivesAcrossTheCall() {
    Lowered retry = Lowered.of(RETRY);
    assertThat(Lowered.names(retry.line("%x = call").current())).isEqualTo("%x %y");
    assertThat(retry.line("%x = call").kill()).isEmpty();
    assertThat(Lowered.names(retry.block("^failed").imports())).isEqualTo("%x %y");
    assertThat(Lowered.names(retry.block("^failed").locals())).isEqualTo("%e %sum");
    assertThat(retry.state("%x").pushState()).isTrue();
    assertThat(retry.block("^failed").locationOnEntry(retry.variable("%x")).orElseThrow())
        .matches("rbx|r1[2-5]");
  }

  @Test
  void aHandlerAddsNoInstructionToThePathThatDoesNotThrow() {
    String plain =
        "func @g(%n: i64) -> i64 {\n^entry:\ncheck.zero i64 %n\n%r = call @g(%n)\nreturn %r\n}\n";
    String handled =
        plain
            .replace("i64 %n\n", "i64 %n to ^call unwind ^failed\n^call:\n")
            .replace("(%n)\n", "(%n) to ^fine unwind ^failed\n^fine:\n")
            .replace("}", "^failed:\n%e = catch\nreturn 0\n}");
    assertThat(untilReturn(handled)).isEqualTo(untilReturn(plain)).contains("call");
    assertThat(X86.assembly(Programs.parse(plain), X86.Target.OBJECT)).doesNotContain("unwind");
  }

  private static List<String> untilReturn(String text) {
    return Lowered.of(text).mnemonics().stream().takeWhile(each -> !each.equals("ret")).toList();
  }

  @Test
  void anUncaughtExceptionIsBlamedOnItsLastThrow() {
    DifferentialTest.assertSameAsInterpreted(
        Programs.parse(
            "func @main() {\n^entry:\nthrow null unwind ^h\n^h:\n%e = catch\nprint 1\nthrow %e\n}\n"));
  }

  @Test
  void aLimitPassesEveryHandler() {
    Program endless = Programs.parse(RETRY + "func @main() {\n^entry:\ncall @f(1, 2)\nreturn\n}\n");
    assertThat(Run.of(endless, Limits.DEFAULT.withCallDepth(100), List.of()).failure())
        .contains("limit of 100 nested calls");
    assertThat(Native.run(endless, List.of()).err()).contains("the stack is full");
  }

  @Test
  void onlyCastNamesATypeThatExcludesNull() {
    Program program =
        Programs.parse("func @f(%o: Object) {\n^entry:\ncheck.cast %o, Object\nreturn\n}\n");
    Function function = program.functions().get(0);
    Operand nonNull = new Operand.TypeName(Reference.OBJECT.withNonNull(true));
    function.replaceInstructions(
        each -> each.isTerminator() ? each : each.withOperands(List.of(each.value(0), nonNull)));
    assertThat(Verifier.verify(program))
        .map(Diagnostic::message)
        .containsExactly("only cast can name a type with `!`");
  }

  /** With {@code -Djopt.java.base=all}, every class. */
  @Test
  void everyFunctionOfASampleOfJavaBaseLowersAndPassesTheChecker() throws IOException {
    List<String> sample =
        "all".equals(System.getProperty("jopt.java.base"))
            ? List.of()
            : List.of(
                "java.io.ObjectInputStream",
                "java.util.concurrent.FutureTask",
                "java.util.HashMap");
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    Program program = Jvm.read(base, sample, (done, all) -> {}).program();
    assertThat(program.functions().stream().flatMap(each -> each.blocks().stream()))
        .filteredOn(Block::isHandler)
        .hasSizeGreaterThan(50);
    for (Function function : program.functions()) {
      for (Function form :
          List.of(function, Pass.SSA.run(function, program.symbols(), Scope.FUNCTION).function())) {
        RegisterState state =
            new RegisterState(Selector.select(form, Binding.likeliest(program.symbols())));
        assertThat(AllocationChecker.faults(Allocator.allocate(state))).as("%s", form).isEmpty();
      }
    }
  }
}
