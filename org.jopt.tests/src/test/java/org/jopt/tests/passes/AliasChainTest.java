package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

class AliasChainTest {
  private static final int LENGTH = 100_000;

  /** Resolves on a stack so small that no recursion along the chain could fit. */
  private static Program resolved(String text) throws Exception {
    Program program = Programs.parse(text);
    CompletableFuture<Program> result = new CompletableFuture<>();
    result.completeAsync(
        () -> Pass.ALIASES.run(program, remark -> {}),
        work -> new Thread(null, work, "small stack", 256 << 10).start());
    return result.get();
  }

  private static String repeated(String line, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> line.formatted(i, i + 1) + "\n")
        .collect(Collectors.joining());
  }

  /**
   * The reading block stands first in the text, so the first question leads down the whole chain.
   */
  @Test
  void aChainOfCopiesAndFieldsResolves() throws Exception {
    String link = "%%c%1$d = copy ptr %%p%1$d\n%%p%2$d = field ptr %%c%1$d, 1";
    Program program =
        resolved(
            "const @ring = block 0 (7, @ring)\nfunc @main() {\n^entry:\njump ^chain\n"
                + "^last:\n%%x = field i64 %%p%d, 0\nprint %%x\nreturn\n".formatted(LENGTH / 2)
                + "^chain:\n%p0 = copy ptr @ring\n"
                + repeated(link, LENGTH / 2)
                + "jump ^last\n}");
    assertThat(program.functions().get(0).instructions().map(Instruction::opcode))
        .containsExactly(Opcode.JUMP, Opcode.PRINT, Opcode.RETURN, Opcode.JUMP);
    assertThat(Behaviour.interpreted(program, List.of()).out()).isEqualTo("7\n");
  }

  @Test
  void aChainOfCapturesThroughManyFunctionsResolves() throws Exception {
    String function =
        """
        func @f%2$d(%%self: ptr) -> ptr {
        ^entry:
          %%v = captured i64 %%self, v%2$d
          %%set = closures (c%1$d: @f%1$d), (v%1$d: %%v)
          return %%set
        }""";
    int count = 3_000;
    Program program =
        resolved(
            "func @f0(%self: ptr) -> i64 {\n^entry:\n%v = captured i64 %self, v0\nreturn %v\n}\n"
                + repeated(function, count)
                + "const @start = closures (c%1$d: @f%1$d), (v%1$d: 7)".formatted(count)
                + "\nfunc @main() {\n^entry:\nreturn\n}\n");
    assertThat(Printer.print(program)).contains("return 7").doesNotContain("captured");
  }
}
