package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jopt.core.interp.Limits;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Program;
import org.jopt.core.runtime.Trap;
import org.jopt.core.source.InputException;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.jopt.tests.interp.Run;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an executable does around {@code @main}, and how building one can go wrong. */
class ExecutableTest {
  private static final String EMPTY_MAIN = "func @main() {\n^entry:\nreturn\n}\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "i8 | 127,-128,+5,-0,007,128,-129,,-,+,1.0,0x1, 1,1 ,--1",
        "i32 | 2147483647,-2147483648,2147483648,-2147483649",
        "i64 | 9223372036854775807,-9223372036854775808,9223372036854775808,-9223372036854775809,99999999999999999999",
        "f64 | 23,-.5,+5.,1e3,1E-3,1e999,-0,inf,-inf,nan,+inf,-nan,infinity,NaN,0x10,1e,.,e,,1-, 1,1.2.3",
        "f32 | 0.1,1.00000017881393432617187499,1e39",
        "bool | true,false,True,1,,truer",
        "char | a,é,€,😀,ab,,éa,aé"
      })
  void argumentsAreReadAsTheInterpreterReadsThem(String type, String texts) {
    Program program =
        Programs.parse("func @main(%x: " + type + ") {\n^entry:\nprint %x\nreturn\n}\n");
    List<List<String>> lines = new ArrayList<>(List.of(List.of(), List.of("1", "2")));
    Stream.of(texts.split(",")).map(List::of).forEach(lines::add);
    List<Native.Result> results = Native.runEach(program, lines);
    for (int i = 0; i < lines.size(); i++) {
      Run expected = Run.of(program, Limits.DEFAULT, lines.get(i));
      String complaint =
          expected.outcome() instanceof Outcome.BadArguments bad
              ? "error: " + bad.message() + "\n"
              : "";
      Native.Result result = results.get(i);
      assertThat(List.of(result.status(), result.text(), result.err()))
          .as("arguments %s", lines.get(i))
          .isEqualTo(List.of(expected.outcome().status(), expected.output(), complaint));
    }
  }

  @Test
  void mainTakesMoreArgumentsThanThereAreRegisters() {
    String parameters = Lowered.repeated(10, "%i#: i16, %f#: f32, ") + "%status: i64";
    Program program =
        Programs.parse(
            "func @main("
                + parameters
                + ") -> i64 {\n^entry:\n"
                + Lowered.repeated(10, "print %i#, %f#\n")
                + "return %status\n}\n");
    List<String> arguments = List.of((Lowered.repeated(10, "-1# #.5 ") + "42").split(" "));
    Native.Result result = Native.run(program, arguments);
    assertThat(result.text()).isEqualTo(Lowered.repeated(10, "-1# #.50000000000000000\n"));
    assertThat(result.status()).isEqualTo(42);
  }

  @Test
  void recursionGoesFarDeeperThanTheUsualStackAllows() {
    Program program =
        Programs.parse(
            """
            func @main(%n: i64) -> i64 {
            ^entry:
              %last = eq i64 %n, 0
              branch %last, ^done, ^deeper
            ^deeper:
              %less = sub i64 %n, 1
              %below = call @main(%less)
              %sum = add i64 %below, %n
              return %sum
            ^done:
              return 1
            }
            """);
    long n = 2_000_000;
    assertThat(Native.run(program, List.of("" + n)).status())
        .isEqualTo((1 + n * (n + 1) / 2) % 256);
  }

  @ParameterizedTest
  @ValueSource(strings = {"100000000000", "-1"})
  void aFullStackIsReportedAfterTheOutputSoFar(String size) {
    Program program =
        Programs.parse("func @main() {\n^entry:\nprint 1\n%p = slot " + size + "\nreturn\n}\n");
    Native.Result result = Native.run(program, List.of());
    assertThat(result.text()).isEqualTo("1\n");
    assertThat(result.err()).startsWith("error: the stack is full");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void anyOtherFaultStillEndsTheProgramByItsSignal() {
    Program program =
        Programs.parse("func @main() {\n^entry:\nstore i8 1, [null + 8]\nreturn\n}\n");
    assertThat(Native.run(program, List.of()).status()).isEqualTo(128 + 11);
  }

  @Test
  void fileNamesAndCommentsStayText() {
    String name = "%s \"é\"\n.error \\.jir";
    Program program =
        Programs.parse(
            name,
            "func @main() {\n^\"a\\n.error\":\n%\"x\\n.error\" = div i8 1, 0 // */ ; .error \\\nreturn\n}\n");
    assertThat(X86.assembly(program, X86.Target.EXECUTABLE)).contains("// */ ; .error");
    Native.Result result = Native.run(program, List.of());
    assertThat(result.err()).isEqualTo(name + ":3:1: error: division by zero\n");
    assertThat(result.status()).isEqualTo(Trap.STATUS);
  }

  @Test
  void onlyTheRoutinesThatAreNeededAreIncluded() {
    Program program = Programs.parse("func @f() {\n^entry:\nprint true\nreturn\n}\n");
    assertThat(
            X86.assembly(program, X86.Target.OBJECT)
                .lines()
                .filter(line -> line.matches("jopt\\.\\w+:")))
        .containsExactly(
            "jopt.print_bool:", "jopt.separate:", "jopt.check_output:", "jopt.lost_output:");
  }

  @Test
  void anUndefinedExternIsNamed() {
    Native.requireToolchain();
    Program program =
        Programs.parse(
            "extern func @absent()\nfunc @main() {\n^entry:\ncall @absent()\nreturn\n}\n");
    String assembly = X86.assembly(program, X86.Target.EXECUTABLE);
    assertThatThrownBy(
            () -> SystemCompiler.build(assembly, X86.Target.EXECUTABLE, folder.resolve("p")))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("defines the extern @absent;");
  }

  @ParameterizedTest
  @EnumSource(X86.Target.class)
  void dataIsRefusedWhereItPassesTwoGibibytes(X86.Target target) {
    Program program =
        Programs.parse(
            "data @a = zero 0x40000000\nthreadlocal @b = zero 0x30000000\nreadonly @c = zero 0x10000000\ndata @d = i8 1\n"
                + EMPTY_MAIN);
    assertThatThrownBy(() -> X86.assembly(program, target))
        .isInstanceOfSatisfying(
            InputException.class,
            refusal ->
                assertThat(program.source().line(refusal.diagnostic().origin())).isEqualTo(2))
        .hasMessageContaining("under 2 GiB, and with @c they do not");
  }

  @Test
  void dataOfNearlyTwoGibibytesWorks() {
    Program program =
        Programs.parse(
            "data @a = zero 0x40000000\ndata @b = zero 0x3FF00000\nfunc @main() {\n^entry:\n%x = load.volatile i8 [@b + 0x3FEFFFFF]\nprint %x\nreturn\n}\n");
    assertThat(Native.run(program, List.of()).text()).isEqualTo("0\n");
  }

  @Test
  void anAddressOutOfTheLinkersReachIsExplained() {
    Program program =
        Programs.parse(
            "data @a = zero 0x40000000\ndata @b = zero 0x3F000000\ndata @c = zero 8\nfunc @main() {\n^entry:\n%p = addr [@c + 0x10000000]\nprint %p\nreturn\n}\n");
    Native.requireToolchain();
    assertThatThrownBy(() -> Native.run(program, List.of()))
        .hasMessageContaining("must stay under 2 GiB");
  }

  @Test
  void aMainWithArgvAloneKeepsItsNamesAndItsLargeStack() {
    Program program =
        Programs.parse(
            "func @malloc() {\n^entry:\nunreachable\n}\nfunc @main(%n: i32, %v: ptr) {\n^entry:\n%p = slot 100000000\nstore.volatile i8 1, [%p]\nprint %n\nreturn\n}\n");
    assertThat(Native.run(program, List.of()).text()).isEqualTo("1\n");
  }

  @Test
  void anOutputPathIsOnlyAPath() throws IOException {
    Native.requireToolchain();
    String assembly = X86.assembly(Programs.parse(EMPTY_MAIN), X86.Target.EXECUTABLE);
    SystemCompiler.build(assembly, X86.Target.EXECUTABLE, folder.resolve("-x $HOME; y"));
    assertThat(folder.resolve("-x $HOME; y")).isExecutable();
    assertThatThrownBy(
            () -> SystemCompiler.build(assembly, X86.Target.EXECUTABLE, folder.resolve("no/p")))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("cc failed")
        .hasMessageContaining("no/p");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "EXECUTABLE | func @mian() {;^e:;return;} | needs a function @main",
        "OBJECT | func @malloc() {;^e:;%p = alloc 1;return;} | cannot export @malloc",
        "EXECUTABLE | func @putchar(%n: i32, %a: ptr) {;^e:;return;};func @main(%n: i32, %a: ptr, %e: ptr) {;^e:;print;return;} | a C program cannot export @putchar",
        "OBJECT | func @.text() {;^e:;return;} | cannot pass the name @.text"
      })
  void whatCannotBeBuiltIsRefusedWithAReason(X86.Target target, String lines, String reason) {
    Program program = Programs.parse(lines.replace(';', '\n'));
    assertThatThrownBy(() -> X86.assembly(program, target))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }
}
