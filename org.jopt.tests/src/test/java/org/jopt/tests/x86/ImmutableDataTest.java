package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jopt.core.interp.Limits;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Program;
import org.jopt.core.runtime.Trap;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.x86.X86;
import org.jopt.tests.interp.Run;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What immutable data costs in native code, and what the file tests cannot show about it. */
class ImmutableDataTest {
  private static final int SEGMENTATION_FAULT = 128 + 11;
  private static final int ILLEGAL_INSTRUCTION = 128 + 4;

  private static final String DECLARATIONS =
      """
      const @numbers = block 0 (1, 2)
      const @pointers = block 0 (@numbers)
      const @boxed = box f64 1
      const @text = string "hi"
      const @table = array ptr @text
      const @lone = closures (only: @body), (x: 1, y: 2)
      const @twins = closures (left: @body, right: @body), (z: 3)
      const @right = closure @twins, right
      func @body(%self: ptr) {
      ^entry:
        return
      }
      """;

  /** The first statement is on line 3. */
  private static String function(String header, String statements) {
    return "func %s {\n^entry:\n%s\n}\n".formatted(header, statements.replace(';', '\n'))
        + DECLARATIONS;
  }

  private static Program main(String statements) {
    return Programs.parse(function("@main()", statements));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          field ptr %p, 2        | movq 24(%rdi), %rax
          field ptr @pointers, 0 | movq jir.pointers+8(%rip), %rax
          closure %p, right      | leaq 24(%rdi), %rax
          captured ptr %p, y     | movq -8(%rdi), %rax
          """)
  void aReadIsOneInstruction(String read, String expected) {
    Lowered lowered =
        Lowered.of(
            function("@f(%p: ptr) -> ptr", "%r = " + read + "; return %r")
                + "func @main() {\n^entry:\nreturn\n}\n");
    assertThat(lowered.code()).containsExactly(expected, "ret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"@numbers", "@pointers", "@boxed", "@text", "@table", "@lone", "@right"})
  void theSystemRefusesAWriteToAConstant(String constant) {
    Program program = main("store.volatile i8 0, [" + constant + "]; return");
    assertThat(Native.run(program, List.of()).status()).isEqualTo(SEGMENTATION_FAULT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"closure @lone", "sibling @right", "captured f64 @right"})
  void aNameThatNoSetHasStopsTheProgram(String read) {
    Program program = main("%r = " + read + ", nowhere; print %r; return");
    assertThat(Native.run(program, List.of()).status()).isEqualTo(ILLEGAL_INSTRUCTION);
  }

  @Test
  void loweringAsksOnlyForTheNamesInTheFunction() {
    Program program = main("%z = captured i64 @right, z; %l = sibling @right, left; return");
    Set<String> asked = new HashSet<>();
    Symbols recording =
        (Symbols)
            Proxy.newProxyInstance(
                Symbols.class.getClassLoader(),
                new Class<?>[] {Symbols.class},
                (proxy, method, arguments) -> {
                  asked.add(method.getName() + " " + arguments[0]);
                  return method.invoke(program.symbols(), arguments);
                });
    X86.lower(program.functions().get(0), recording);
    assertThat(asked)
        .containsExactlyInAnyOrder(
            "symbol right", "symbol main", "shapeOfCapture z", "shapeOfClosure left");
  }

  /** The filler's pages are never touched, so this is cheap. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "block 0 (1)",
        "box i8 1",
        "string \"a\"",
        "array i8 1",
        "duplicate @text",
        "closures (only: @body), (x: 1, y: 2)"
      })
  void runningOutOfMemoryIsAsForObjects(String maker) {
    String endless = "jump ^more; ^more:; %made = " + maker + "; jump ^more";
    Program filled = main("%filler = newarray i8 0x7FFF00000; print 1; " + endless);
    assertThat(Behaviour.of(Native.run(filled, List.of())))
        .isEqualTo(new Behaviour("1\n", Trap.STATUS, "trap: " + Trap.OUT_OF_MEMORY.message()));
    assertThat(Run.of(main(endless), Limits.DEFAULT.withMemoryBytes(1 << 20), List.of()).failure())
        .startsWith("5: this passes the interpreter's memory limit of 1 MiB");
  }

  @Test
  void badArgumentsAreReportedBeforeAnyInitializerRuns() {
    Program program =
        Programs.parse(
            """
            const @late = initialized 0, 0, @setup
            func @setup() {
            ^entry:
              print 1
              return
            }
            """
                + function("@main(%n: i64)", "return"));
    Run interpreted = Run.of(program, "x");
    assertThat(interpreted.outcome()).isInstanceOf(Outcome.BadArguments.class);
    assertThat(interpreted.output()).isEmpty();
    Native.Result compiled = Native.run(program, List.of("x"));
    assertThat(compiled.status()).isEqualTo(interpreted.outcome().status());
    assertThat(compiled.text()).isEmpty();
  }

  @Test
  void aLongChainOfConstantsNeedsNoRecursion() {
    int length = 100_000;
    String chain =
        IntStream.range(0, length)
            .mapToObj(i -> "const @c%s = block 1 (@c%s)\n".formatted(i, i + 1))
            .collect(Collectors.joining("", "", "const @c" + length + " = block 0 ()\n"));
    String walk =
        """
        %p = copy ptr @c0; %n = copy i64 0; jump ^next
        ^next:; %p = field ptr %p, 0; %n = add i64 %n, 1
        %tag = tag i8 %p; switch i8 %tag, ^next, [0: ^end]
        ^end:; print %n; return
        """;
    Program program = Programs.parse(function("@main()", walk) + chain);
    assertThat(Run.of(program).finished()).isEqualTo(length + "\n");
    assertThat(Native.run(program, List.of()).text()).isEqualTo(length + "\n");
  }
}
