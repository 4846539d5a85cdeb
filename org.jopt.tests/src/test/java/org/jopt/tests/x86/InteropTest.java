package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls between compiled IR and code from the system's C compiler, in both directions. */
class InteropTest {
  @TempDir Path folder;

  private String runWith(String jir, String c) throws IOException {
    Native.Result result = linkAndRun(jir, c);
    assertThat(result.status()).isZero();
    return result.text();
  }

  /** Links an object file with C as a position-independent executable. */
  private Native.Result linkAndRun(String jir, String c) throws IOException {
    Native.requireToolchain();
    String assembly = X86.checkedAssembly(Programs.parse(jir), X86.Target.OBJECT);
    SystemCompiler.build(assembly, X86.Target.OBJECT, folder.resolve("ir.o"));
    Files.writeString(
        folder.resolve("c.c"),
        "#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n" + c);
    Native.Result linked =
        Native.execute(folder, "cc -O2 -fPIE -pie -pthread c.c ir.o -lm -o both", List.of());
    assertThat(linked.err()).as("not even a warning from the linker").isEmpty();
    return Native.execute(folder, "./both", List.of());
  }

  @Test
  void anExceptionThatMeetsAFrameOfCIsUncaught() throws IOException {
    String jir =
        """
        extern func @twice(ptr) -> i64
        func @callback(%n: i64) -> i64 {
        ^entry:
          %q = call @divide(%n) to ^fine unwind ^failed
        ^fine:
          return %q
        ^failed:
          %e = catch
          print %n
          throw %e
        }
        func @divide(%n: i64) -> i64 {
        ^entry:
          %q = div i64 6, %n
          return %q
        }
        func @main() {
        ^entry:
          call @twice(@callback) to ^done unwind ^failed
        ^failed:
          %e = catch
          print false
          return
        ^done:
          return
        }
        """;
    Native.Result result =
        linkAndRun(jir, "long twice(long f(long)) { printf(\"%ld\\n\", f(2)); return 2 * f(0); }");
    assertThat(result.text()).isEqualTo("3\n0\n");
    assertThat(result.err()).endsWith(":10:3: error: uncaught exception of class Object\n");
    assertThat(result.status()).isOne();
  }

  @Test
  void anObjectFileLeavesEveryExternNameToTheLinker() throws IOException {
    String jir =
        "extern func @a.b() -> i64\nfunc @main() {\n^entry:\n%n = call @a.b()\nprint %n\nreturn\n}\n";
    assertThat(runWith(jir, "long f(void) __asm__(\"a.b\"); long f(void) { return 7; }"))
        .isEqualTo("7\n");
  }

  @Test
  void constantsAreExportedAndInitializedBeforeTheMainOfC() throws IOException {
    String jir =
        """
        extern func @offset(ptr, i64) -> i64
        const @greeting = string "hello"
        const @late = initialized 0, 1, @first
        const @later = initialized 0, 1, @second
        const @set = closures (shift: @offset)
        const @shift = closure @set, shift
        func @second() {
        ^entry:
          %n = field i64 @late, 0
          %n = apply i64 @shift(%n)
          initfield i64 @later, 0, %n
          return
        }
        func @first() {
        ^entry:
          print 1
          initfield i64 @late, 0, 40
          return
        }
        func @answer() -> i64 {
        ^entry:
          %n = field i64 @later, 0
          return %n
        }
        """;
    String c =
        """
        extern const char greeting[], shift[];
        int64_t answer(void);
        int64_t offset(const void *self, int64_t n) { return self == shift ? n + 2 : -1; }
        int main(void) { printf("%s %ld\\n", greeting, answer()); }
        """;
    assertThat(runWith(jir, c)).isEqualTo("1\nhello 42\n");
  }

  @Test
  void argumentsBeyondTheRegistersTravelBothWays() throws IOException {
    String jir =
        """
        extern func @show(i8, i16, i32, i64, bool, char, i8, f32, f64, f64, f64, f64, f64, f64, f64, f32, i64, f64) -> f32
        func @relay(%a: i8, %b: i16, %c: i32, %d: i64, %e: bool, %f: char, %g: i8, %h: f32, \
        %i: f64, %j: f64, %k: f64, %l: f64, %m: f64, %n: f64, %o: f64, %p: f32, %q: i64, %r: f64) -> f32 {
        ^entry:
          %first = call @show(%g, %b, %c, %q, %e, %f, %a, %p, %r, %o, %n, %m, %l, %k, %j, %h, %d, %i)
          %sum = add f32 %first, %p
          return %sum
        }
        """;
    String c =
        """
        #define PARAMETERS int8_t a, int16_t b, int32_t c, int64_t d, bool e, uint32_t f, int8_t g, \
        float h, double i, double j, double k, double l, double m, double n, double o, float p, int64_t q, double r
        float relay(PARAMETERS);
        float show(PARAMETERS) {
          printf("%d %d %d %ld %d %u %d %g %g %g %g %g %g %g %g %g %ld %g\\n",
                 a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r);
          return h;
        }
        int main(void) {
          printf("%g\\n", relay(-1, -2, -3, -4, true, 6, -7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18));
        }
        """;
    assertThat(runWith(jir, c))
        .isEqualTo("-7 -2 -3 17 1 6 -1 16 18 15 14 13 12 11 10 8 -4 9\n32\n");
  }

  @Test
  void staleHighBitsAreIgnoredOnTheWayInAndClearedOnTheWayOut() throws IOException {
    String jir =
        """
        extern func @wide(i8, i16, bool)
        func @narrow(%a: i8, %b: i16, %c: bool) -> i8 {
        ^entry:
          print %a, %b, %c
          call @wide(%a, %b, %c)
          return %a
        }
        """;
    String c =
        """
        int narrow(long, long, long);
        void wide(int a, int b, int c) { printf("%d %d %d\\n", a, b, c); }
        int main(void) { printf("%d\\n", narrow(0x123456789ABCDEFF, 0x1234567800010002, 0x7700)); }
        """;
    assertThat(runWith(jir, c)).isEqualTo("-1 2 false\n-1 2 0\n-1\n");
  }

  @Test
  void theStackIsAlignedAtEveryCall() throws IOException {
    String jir =
        """
        extern func @probe(...)
        func @calls(%n: i64) {
        ^entry:
          %odd = slot 3, 1
          call @probe()
          call @probe(1, 2, 3, 4, 5, 6, 7)
          %dynamic = slot %n, 1
          call @probe(%odd, %dynamic, 3, 4, 5, 6, 7, 8, %n)
          return
        }
        func @bare() {
        ^entry:
          call @probe()
          return
        }
        """;
    String c =
        """
        void calls(long), bare(void);
        void probe(void) { printf("%d", (int) ((uintptr_t) __builtin_frame_address(0) % 16)); }
        int main(void) { calls(5); bare(); }
        """;
    assertThat(runWith(jir, c)).isEqualTo("0000");
  }

  @Test
  void alCountsTheFloatRegistersOfAVariadicOrIndirectCall() throws IOException {
    String jir =
        """
        extern func @al(...) -> i8
        func @main() {
        ^entry:
          %none = call @al(1)
          %two = call @al(1.0, 5, 2.0)
          %all = call @al(1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0)
          %pointer = copy ptr @al
          %one = call i8 %pointer(1.0)
          print %none, %two, %all, %one
          return
        }
        """;
    assertThat(runWith(jir, "__asm__(\".text; .globl al; al: ret\");\n")).isEqualTo("0 2 8 1\n");
  }

  @Test
  void calleeSavedRegistersComeBack() throws IOException {
    String jir =
        "func @crowd(%x: i64) -> i64 {\n^entry:\n"
            + Lowered.repeated(20, "%v# = add i64 %x, #\n")
            + Lowered.repeated(20, "%x = add i64 %x, %v#\n")
            + "return %x\n}\n";
    String c =
        """
        long crowd(long);
        int main(void) {
          register long a __asm__("rbx") = 1, b __asm__("r12") = 2, c __asm__("r13") = 3,
              d __asm__("r14") = 4, e __asm__("r15") = 5;
          __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e));
          long sum = crowd(1);
          __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e));
          printf("%ld %ld %ld %ld %ld %ld\\n", sum, a, b, c, d, e);
        }
        """;
    assertThat(runWith(jir, c)).isEqualTo("211 1 2 3 4 5\n");
  }

  @Test
  void oddNamesAndDataReachTheLinker() throws IOException {
    String jir =
        """
        extern func @"in; \\"c\\""() -> i64
        extern data @counter
        readonly @pointers = [@counter + 8], @"in; \\"c\\""
        data @shared = i64 100
        func @"from ir"() -> i64 {
        ^entry:
          %f = load ptr [@pointers + 8]
          %a = call i64 %f()
          %b = call @"in; \\"c\\""()
          %p = load ptr [@pointers]
          %c = load i64 [%p]
          %d = load i64 [@counter]
          print %a, %b, %c, %d
          return 5
        }
        func @.L1() -> i64 {
        ^entry:
          return 6
        }
        func @jopt.print_integer() {
        ^entry:
          unreachable
        }
        """;
    String c =
        """
        long counter[] = {3, 4};
        extern long shared;
        long seven(void) { return 7; }
        __asm__(".globl \\"in; \\\\\\"c\\\\\\"\\"; .set \\"in; \\\\\\"c\\\\\\"\\", seven");
        long spaced(void) __asm__("\\"from ir\\""), dotted(void) __asm__("\\".L1\\"");
        int main(void) { long five = spaced(); printf("%ld %ld %ld\\n", five, dotted(), shared); }
        """;
    assertThat(runWith(jir, c)).isEqualTo("7 7 4 3\n5 6 100\n");
  }

  /** The thread's stack has a guard of one page, and below that lies memory that can be written. */
  @ParameterizedTest
  @ValueSource(strings = {"200000", "%size"})
  void aLargeSlotCannotLeapOverTheGuard(String size) throws IOException {
    String jir =
        "func @leap(%size: i64) {\n^entry:\n%p = slot "
            + size
            + "\nstore.volatile i8 1, [%p]\nreturn\n}\n";
    String c =
        """
        #include <pthread.h>
        #include <signal.h>
        #include <sys/mman.h>
        #include <unistd.h>
        void leap(long);
        static char spare[1 << 16];
        static void stopped(int signal) { _exit(write(1, "stopped", 7) != 7); }
        static void *run(void *unused) {
          sigaltstack(&(stack_t) {.ss_sp = spare, .ss_size = sizeof spare}, 0);
          leap(200000);
          return 0;
        }
        int main(void) {
          sigaction(SIGSEGV, &(struct sigaction) {.sa_handler = stopped, .sa_flags = SA_ONSTACK}, 0);
          char *memory = mmap(0, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
          char *stack = memory + (1 << 20) - (1 << 17);
          mprotect(stack - 4096, 4096, PROT_NONE);
          pthread_attr_t attributes;
          pthread_attr_init(&attributes);
          pthread_attr_setstack(&attributes, stack, 1 << 17);
          pthread_t thread;
          pthread_create(&thread, &attributes, run, 0);
          pthread_join(thread, 0);
          puts("leapt");
        }
        """;
    assertThat(runWith(jir, c)).isEqualTo("stopped");
  }

  @Test
  void theCLibraryIsCalledAndCallsBack() {
    String jir =
        """
        extern func @qsort(ptr, i64, i64, ptr)
        extern func @fprintf(ptr, ptr, ...) -> i32
        extern func @pow(f64, f64) -> f64
        extern data @stdout
        data @numbers = i32 3, 1, 2
        readonly @format = "%d %g %g\\n\\0"
        func @order(%p: ptr, %q: ptr) -> i32 {
        ^entry:
          %a = load i32 [%p]
          %b = load i32 [%q]
          %difference = sub i32 %a, %b
          return %difference
        }
        func @main() {
        ^entry:
          call @qsort(@numbers, 3, 4, @order)
          %last = load i32 [@numbers + 8]
          %power = call @pow(2, 10)
          %stream = load ptr [@stdout]
          write 'a'
          call @fprintf(%stream, @format, %last, %power, f32 0.5)
          write 'z'
          return
        }
        """;
    assertThat(Native.run(Programs.parse(jir), List.of()).text()).isEqualTo("a3 1024 0.5\nz");
  }
}
