package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The routines that are copied into the assembly, among threads, unwinders and full disks. */
class RuntimeTest {
  private static final String LOST = "error: cannot write to standard output: ";

  /**
   * It goes through every routine, and ends as its first argument says. Nothing in {@code @main}
   * lives across a call, since a register that it saved would hide a routine's mistake.
   */
  private static final String TOUR =
      """
      class Thing {
      }
      func @divide(%n: i64) -> i64 {
      ^entry:
        print %n
        %q = div i64 6, %n
        return %q
      }
      func @allocate() {
      ^entry:
        %text = string "some text"
        %copy = duplicate %text
        %next = addr [%copy + 1]
        memcopy.volatile %next, %copy, 4
        memcopy.volatile %copy, %next, 4
        memfill.volatile %copy, 0, 4
        %box = box f64 1
        %array = newarray i64 3
        print %box
        return
      }
      data @mode = i64 0
      func @main(%wanted: i64, %f: f64, %b: bool, %c: char) {
      ^entry:
        store.volatile i64 %wanted, [@mode]
        print %f, true, '€'
        call @allocate()
        HANDLED
        %how = load.volatile i64 [@mode]
        switch i64 %how, ^done, [1: ^trap], [2: ^throw]
      ^trap:
        %r = call @divide(0)
        jump ^done
      ^throw:
        %thing = new Thing
        throw %thing
      ^done:
        return
      }
      """;

  private static final String HANDLER =
      "%q = call @divide(0) to ^on unwind ^caught\n^caught:\n%e = catch\njump ^on\n^on:";

  @TempDir Path folder;
  private Workbench bench;

  @BeforeEach
  void open() {
    bench = new Workbench(folder);
  }

  /** Each run is a race for the heap's first use too, whose loser would compress from elsewhere. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void threadsGetObjectsOfTheirOwn(boolean optimized) throws IOException {
    String jir =
        """
        class Cell {
          owner: i64
          next: ~Cell
        }
        func @push(%owner: i64, %next: ~Cell) -> ~Cell {
        ^entry:
          %cell = new Cell
          %safe = tau.safe
          setfield %cell, Cell.owner, %owner, %safe
          setfield %cell, Cell.next, %next, %safe
          %small = compress Cell %cell
          return %small
        }
        func @pop(%owner: i64, %small: ~Cell) -> ~Cell {
        ^entry:
          %cell = uncompress Cell %small
          %real = check.null %cell
          %found = getfield %cell, Cell.owner, %real
          %distance = sub i64 %found, %owner
          %own = check.bounds i64 %distance, 1
          %next = getfield %cell, Cell.next, %real
          return %next
        }
        """;
    bench.compile(Workbench.parse(jir, optimized), "ir.o");
    bench.write(
        "c.c",
        """
        #include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        unsigned push(long, unsigned), pop(long, unsigned);
        static _Atomic long ready, whole;
        static long count;
        static void *work(void *id) {
          unsigned list = 0;
          for (ready++; ready < 4;) {}
          for (long i = 0; i < count; i++) list = push((long)id, list);
          for (long i = 0; i < count; i++) list = pop((long)id, list);
          whole += list == 0;
          return 0;
        }
        int main(int argc, char **argv) {
          pthread_t threads[4];
          count = atol(argv[1]);
          for (long i = 0; i < 4; i++) pthread_create(threads + i, 0, work, (void *)i);
          for (long i = 0; i < 4; i++) pthread_join(threads[i], 0);
          printf("%ld", whole);
        }
        """);
    bench.run("cc -O2 -pthread -o c c.c ir.o");
    assertThat(bench.run("./c 2000000")).isEqualTo("4");
    assertThat(bench.run("sh -c", "for i in $(seq 30); do ./c 100; done"))
        .isEqualTo("4".repeat(30));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", HANDLER})
  void everyInstructionCanBeUnwound(String handler) throws IOException {
    bench.compile(Programs.parse(TOUR.replace("HANDLED", handler)), "ir.o");
    String stepper = Path.of("src/test/c/platform/stepper.c").toAbsolutePath().toString();
    bench.run("cc -O1 -Wl,--wrap=main,-z,now -o stepped ir.o", stepper);
    for (String arguments :
        new String[] {
          "0 1.5 true €",
          "1 inf false a",
          "2 0 true a",
          "0",
          "x 1 true a",
          "0 x true a",
          "0 1 x a",
          "0 1 true xx"
        }) {
      assertThat(bench.attempt("./stepped " + arguments).err())
          .as(arguments)
          .containsPattern("steps [1-9]\\d+, lost 0 ");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          print 1;return            | >/dev/full | No space left on device
          write 'a';return          | >&-        | Bad file descriptor
          print 1;call @exit(0);return | >/dev/full | No space left on device
          print 1;call @fflush(null);return | >/dev/full | Input/output error
          write 1;jump ^entry       | >/dev/full | No space left on device
          write 1.5;jump ^entry     | >/dev/full | No space left on device
          write '😀';jump ^entry    | >/dev/full | No space left on device
          print;jump ^entry         | >/dev/full | No space left on device
          """)
  void outputThatIsLostEndsWithAnError(String body, String redirection, String reason)
      throws IOException {
    bench.compile(
        Programs.parse(
            "extern func @exit(i32)\nextern func @fflush(ptr)\nfunc @main() {\n^entry:\n%s\n}\n"
                .formatted(body.replace(';', '\n'))),
        "program");
    Native.Result result = bench.attempt("./program " + redirection);
    assertThat(result.err()).isEqualTo(LOST + reason + "\n");
    assertThat(result.status()).isOne();
  }

  @Test
  void aProgramThatWritesOnlyThroughCKeepsItsStatus() throws IOException {
    bench.compile(Programs.parse("func @show() {\n^entry:\nprint 1\nreturn\n}\n"), "ir.o");
    bench.write(
        "c.c",
        "#include <stdio.h>\nvoid show(void);\nint main(int argc) { puts(\"a\"); if (argc > 1) show(); }");
    bench.run("cc -w -o c c.c ir.o");
    bench.run("./c >/dev/full");
    assertThat(bench.attempt("./c show >/dev/full").err()).startsWith(LOST);
  }
}
