package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jopt.core.ir.Program;
import org.jopt.tests.generator.RandomProgram;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Object files of hand-written IR, as parts of shared libraries. */
class SharedLibraryTest {
  @TempDir Path folder;
  private Workbench bench;

  @BeforeEach
  void open() {
    bench = new Workbench(folder);
  }

  private void share(Program program) throws IOException {
    bench.compile(program, "ir.o");
    bench.run("cc -shared -o ir.so ir.o -lm");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatIsExportedHasOneAddress(boolean optimized) throws IOException {
    share(
        Workbench.parse(
            """
            data @"odd name" = i64 1
            readonly @table = @"odd name", @get, @late
            const @late = initialized 0, 1, @fill
            private func @fill() {
            ^entry:
              initfield i64 @late, 0, 40
              return
            }
            func @get() -> i64 {
            ^entry:
              %n = load i64 [@"odd name"]
              return %n
            }
            func @self() -> ptr {
            ^entry:
              return @get
            }
            """,
            optimized));
    bench.write(
        "c.c",
        """
        #include <stdio.h>
        extern long odd __asm__("\\"odd name\\""), late[2], get(void);
        extern void *table[3], *self(void);
        int main(void) {
          odd = 7;
          printf("%ld %ld ", get(), late[1]);
          printf("%d%d%d%d", table[0] == &odd, table[1] == get, table[2] == late, self() == get);
        }
        """);
    bench.run("cc -fno-pic -no-pie -o c c.c ./ir.so");
    assertThat(bench.run("./c")).isEqualTo("7 40 1111");
  }

  /** A copy in the program would lack the size that lies before the contents. */
  @ParameterizedTest
  @ValueSource(strings = {"-fno-pic -no-pie", "-fPIE -pie", "-fPIC"})
  void aProgramNeverGetsACopyOfAConstantString(String flags) throws IOException {
    share(
        Programs.parse(
            """
        const @text = string "seven"

        func @twin(%of: ptr) -> ptr {
        ^entry:
          %new = duplicate %of
          return %new
        }
        """));
    bench.write(
        "c.c",
        "#include <stdio.h>\nextern char text[], *twin(char *);\nint main(void) { printf(\"%.5s\", twin(text)); }");
    Native.Result link = bench.attempt("cc " + flags + " -o c c.c ./ir.so");
    if (link.status() == 0 || flags.equals("-fPIC")) {
      assertThat(bench.run("./c")).isEqualTo("seven");
    } else {
      assertThat(link.err()).contains("text");
    }
  }

  /** The loader finds the C library's getpid first. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callsReachTheFilesOwnFunctionUnlessItIsInterposable(boolean optimized) throws IOException {
    share(
        Workbench.parse(
            """
            const @set = closures (fixed: @getpid)
            func @getpid(%self: ptr) -> i32 {
            ^entry:
              return -5
            }
            interposable func @getppid() -> i32 {
            ^entry:
              return -6
            }
            func @show() {
            ^entry:
              %named = call @getpid(null)
              %fixed = closure @set, fixed
              %constant = apply i32 %fixed()
              %new = closures (made: @getpid)
              %made = closure %new, made
              %applied = apply i32 %made()
              %parent = call @getppid()
              %real = ge i32 %parent, 0
              print %named, %constant, %applied, %real
              return
            }
            """,
            optimized));
    bench.write(
        "c.c",
        "#include <dlfcn.h>\nint main(void) { ((void (*)(void))dlsym(dlopen(\"./ir.so\", RTLD_NOW), \"show\"))(); }");
    bench.run("cc -o c c.c -ldl");
    assertThat(bench.run("./c")).isEqualTo("-5 -5 -5 true\n");
  }

  @Test
  void onlyAThreadLocalThatIsNotStaticIsFoundByACall() {
    String text = "func @f() -> ptr {\n^entry:\nreturn @own\n}\nthreadlocal %s @own = i64 0\n";
    assertThat(Lowered.of(text.formatted("")).mnemonics()).contains("call");
    assertThat(Lowered.of(text.formatted("static")).mnemonics())
        .containsExactly("movq", "addq", "ret");
  }

  /**
   * Their data is thread-local in every other one, so that calls come between any two instructions.
   */
  @Test
  void randomProgramsDoWhatTheyDoInterpreted() throws IOException {
    int threadLocal = 0;
    for (int seed = 0; seed < Integer.getInteger("jopt.libraries", 8); seed++) {
      RandomProgram random = RandomProgram.large(seed);
      String text =
          seed % 2 == 0 ? random.text() : random.text().replaceAll("(?m)^data @", "threadlocal @");
      threadLocal += text.equals(random.text()) ? 0 : 1;
      Program program = Programs.parse(text);
      share(program);
      bench.run("cc -o program ./ir.so");
      for (List<String> arguments : random.commandLines()) {
        assertThat(Behaviour.of(Native.execute(folder, "./program", arguments)))
            .as("seed %d", seed)
            .isEqualTo(Behaviour.interpreted(program, arguments));
      }
    }
    assertThat(threadLocal).isPositive();
  }
}
