package org.jopt.tests.bril;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.tests.bril.Imports.output;
import static org.jopt.tests.bril.Imports.printed;
import static org.jopt.tests.bril.Imports.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jopt.core.bril.Bril;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.ir.Program;
import org.jopt.core.runtime.Trap;
import org.jopt.core.source.Diagnostic;
import org.jopt.tests.interp.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextImportTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %0: int = const 1; a.b_%: int = id %0; print a.b_%;                    | 1
          const: int = const 2; print: int = id const; print print const;        | 2 2
          a=const-3;b=mul a a;c=lt a b;print b c;                                | 9 true
          t = const true; br .yes t .no; .no: ret; .yes: nop; print t;           | true
          a: float = const 3; b = const .5; c = fdiv a b; print c;               | 6.00000000000000000
          a: float = const -0; b: float = const -0.; print a b;                  | 0.00000000000000000 -0.00000000000000000
          a: float = const 1e999; b: int = const 1e3; print a b;                 | Infinity 1000
          a = const -9223372036854775808; b = const 18446744073709551615; print a b; | -9223372036854775808 -1
          a = const '#'; b = const '''; c = const '\\'; d = const '🐱'; print a b c d; | # ' \\ 🐱
          a = const '\\v'; n = char2int a; b = int2char n; e = ceq a b; print n e;  | 11 true
          a = const 1.0; n = float2bits a; b = bits2float n; e = feq a b; print n e; | 4607182418800017408 true
          x: int = const 1; print x; x: bool = eq x x; print x; x.1: char = const 'c'; print x x.1; | 1 true true c
          x = const 1; jmp .b; .a: print x; ret; .b: x = const false; jmp .a;    | false
          x: int = const 1; y: int = lt x x; z: float = id y; print z;           | false
          x = const 1; jmp .end; print x; x = const true; .end: print x; ret; print nothing; | 1
          x = const 1; .a: .b: print x; .entry: print x; .dead:                  | 1 1
          f = const false; br f .bad .good; .bad: print typo; x = id typo; .good: print f; | false
          n = const 3; p: ptr<char> = alloc n; i = const 2; q = ptradd p i; c = const 'z'; store q c; d = load q; print d; free p; | z
          n = const 1; p: ptr<ptr<bool>> = alloc n; q: ptr<bool> = alloc n; store p q; t = const true; store q t; r = load p; b = load r; print b; | true
          x = const 4; print x; ret x;                                           | 4
          """)
  void runs(String body, String expected) {
    assertThat(output("@main {" + body + "}")).isEqualTo(expected);
  }

  @Test
  void keepsNamesAndComments() {
    String bril =
        """
        # ARGS: 3

        # Counts.
        @main(n: int) { # header
          # above
          one: int = const 1; # beside

          nop; # of a nop
          less: int = # inside
            sub n one; # after
        # before a label
        .done: # of a label
          print less; print one; # second
          # at the end
        } # closed
        @empty {}
        #last
        """;
    assertThat(printed(bril))
        .isEqualTo(
            """
            // ARGS: 3

            // Counts.
            func @main(%n: i64) { // header
            ^entry:
              // above
              %one = copy i64 1 // beside

              // of a nop
              // inside
              %less = sub i64 %n, %one // after
              jump ^done
            // before a label
            ^done: // of a label
              print %less
              print %one // second
              return
              // at the end
            } // closed

            func @empty() {
            ^entry:
              return
            }
            //last
            """);
  }

  @Test
  void lineEndingsTabsAndAByteOrderMarkChangeNothing() {
    String bril = "# top\n@main {\n  x: int = const 1; # one\n\n  print x;\n}\n";
    assertThat(printed("\uFEFF" + bril.replace("\n", "\r\n").replace("  ", "\t")))
        .isEqualTo(printed(bril));
    assertThat(printed(bril.replace('\n', '\r'))).isEqualTo(printed(bril));
  }

  @Test
  void callsTakeOperandsInAnyOrderAndMayDropAResult() {
    assertThat(
            output(
                """
                @main(a: int) { b = call a @twice.it; call @twice.it b; }
                @twice.it(x: int): int { y = add x x; print y; ret y; }
                """,
                "3"))
        .isEqualTo("6 12");
  }

  @Test
  void theFirstLabelMayBeALoop() {
    String bril =
        "@main(n: int) { .top: print n; one = const 1; n = sub n one; go = ge n one; br go .top .end; .end: }";
    assertThat(output(bril, "3")).isEqualTo("3 2 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ret;", "print typo; ret typo;", "ret typo;"})
  void anIllFormedPathFailsOnlyWhenItRuns(String ending) {
    String bril =
        """
        @main(c: bool) { x: int = call @f c; print x; }
        @f(c: bool): int { br c .good .bad; .good: x = const 1; ret x;
        .bad: ENDING }
        """
            .replace("ENDING", ending);
    assertThat(Imports.messages(Bril.fromText("f", bril)))
        .singleElement()
        .asString()
        .startsWith("3:")
        .contains("warning");
    assertThat(output(bril, "true")).isEqualTo("1");
    Program program = program(bril);
    assertThat(Run.of(program, "false").outcome())
        .isInstanceOfSatisfying(
            Outcome.Stopped.class,
            stop -> assertThat(program.source().locate(stop.origin())).startsWith("test.bril:3:"));
  }

  @Test
  void theResultOfMainIsTheStatus() {
    assertThat(Run.of(program("@main: int { x = const 7; ret x; }")).outcome().status())
        .isEqualTo(7);
    assertThat(Run.of(program("@main: int { }")).outcome().status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "int, 0",
    "bool, 0",
    "int, -1",
    "int, 2305843009213693953",
    "char, -9223372036854775807"
  })
  void allocTrapsOnABadCount(String type, String count) {
    String alloc = "p: ptr<" + type + "> = alloc n; }";
    assertThat(Run.of(program("@main(n: int) {" + alloc), count).trap())
        .isEqualTo(Trap.OUT_OF_MEMORY);
    assertThat(Run.of(program("@main { n = const " + count + ";" + alloc)).trap())
        .isEqualTo(Trap.OUT_OF_MEMORY);
  }

  @Test
  void pointersCountElements() {
    assertThat(printed("@main { n = const 2; p: ptr<char> = alloc n; q = ptradd p n; }"))
        .contains("%p.bytes = mul i64 %n, 4\n  %p = alloc %p.bytes\n  %q = addr [%p + %n*4]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          main { }                                  | 1:1: error: expected a function such as `@main {`, but found `main`
          @main {                                   | 1:8: error: expected an instruction, a label or `}`, but the file ends
          @main { print x y: int = const 1; }       | 1:16: error: expected `;` after this instruction
          @main { x = add x 1; }                    | 1:19: error: an operand must be a variable; give this value a name with const
          @main { x = const 0x10; }                 | 1:19: error: expected a decimal number, true, false or one character in single quotes, but found `0x10`
          @main { prnit; }                          | 1:9: error: prnit is not a Bril operation; did you mean print?
          @main { x: i64 = const 1; }               | 1:12: error: this is not a Bril type; there are int, bool, float, char and ptr<TYPE>
          @main { x: int = const 1.5; }             | 1:24: error: 1.5 is not a value of type int
          @main { x: bool = const 1; }              | 1:25: error: 1 is not a value of type bool
          @main { x: int = const 1e999999999999; }  | 1:24: error: this number does not fit in Bril's 64-bit int
          @main { jmp .lop; .loop: }                | 1:13: error: .lop is not defined; did you mean .loop?
          @main { .a: .a: }                         | 1:13: error: @main already has a label .a
          @main {} @main {}                         | 1:10: error: @main is already defined in this file
          @f(a: int, a: int) {}                     | 1:12: error: @f already has a parameter a
          @main(p: ptr<int>) {}                     | 1:7: error: @main cannot take a pointer from the command line
          @f(a: int) { b = add a; }                 | 1:14: error: add takes 2 arguments, but gets 1 here
          @f(a: bool) { .l: br a .l; }              | 1:19: error: br takes 2 labels, but gets 1 here
          @f(a: int) { add a a; }                   | 1:14: error: add gives a value, so it needs a destination
          @f(a: int) { b = print a; }               | 1:14: error: print gives no value to assign
          @f { call @g; }                           | 1:11: error: @g is not defined
          @f { call f; }                            | 1:11: error: a function is named with @; write @f
          @f(a: int) { call @f; }                   | 1:14: error: @f takes 1 argument, but gets 0 here
          @f { x = call @f; }                       | 1:6: error: @f returns no value to assign
          @f: int { x: bool = call @f; }            | 1:11: error: @f returns int, not bool
          @f(a: int, b: bool) { call @f b b; }      | 1:31: error: b is bool, but @f needs int here
          @f(a: bool): int { ret a; }               | 1:24: error: a is bool, but the result of @f needs int here
          @f: int { ret; }                          | 1:11: error: @f must return a value of type int
          @f(a: int) { ret a; }                     | 1:14: error: @f has no result type, so it cannot return a value
          @f(a: int) { b = fadd a a; }              | 1:23: error: a is int, but fadd needs float here
          @f(a: int) { p = alloc a; }               | 1:14: error: alloc needs a pointer type for its destination, such as ptr<int>
          @f(a: int) { free a; }                    | 1:19: error: a is int, but free needs a pointer here
          @f(p: ptr<ptr<int>>, q: ptr<bool>) { store p q; } | 1:46: error: q is ptr<bool>, but a store to ptr<ptr<int>> needs ptr<int> here
          @main { count = const 1; print cuont; }   | 1:32: error: no assignment to cuont reaches this line; did you mean count?
          @f(x: bool) { br x .a .b; .a: x = const 1; .b: print x; } | 1:54: error: x is bool or int here, depending on the path; that needs Bril's dynamic types extension
          @main { speculate; }                      | 1:9: error: speculate needs Bril's speculation extension, which jopt does not import
          from 'lib' import @f;                     | 1:1: error: from needs Bril's import extension
          struct pair = { a: int; }                 | 1:1: error: struct needs Bril's struct extension
          @f { p: ptr<int> = const nullptr; }       | 1:26: error: nullptr needs Bril's struct extension
          @f(p: ptr<any>) {}                        | 1:11: error: the type any needs Bril's dynamic types extension
          @f { g = id @f; }                         | 1:13: error: @f as a value needs Bril's function pointer extension
          """)
  void refuses(String bril, String expected) {
    assertThat(Imports.messages(Bril.fromText("f", bril))).first().asString().startsWith(expected);
  }

  @Test
  void noDamageToAProgramMakesTheImporterThrow() {
    String bril =
        """
        @main(n: int) { .a: p: ptr<int> = alloc n; q = ptradd p n; store q n; # note
          x = load p; c: bool = lt x n; set y x; br c .a .b; print w;
        .b: y: int = get; z: int = phi x .a y .b; k = const 'k'; f = call @f z; free p; }
        @f(v: int): float { r: float = const -1.5e3; ret r; }
        """;
    List<String> words = List.of(bril.split("\\b"));
    Random random = new Random(1);
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
      List<String> damaged = new ArrayList<>(words);
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        damaged.set(random.nextInt(words.size()), words.get(random.nextInt(words.size())));
      }
      LoadedProgram loaded = Bril.fromText("f", String.join("", damaged));
      assertThat(loaded.diagnostics())
          .map(Diagnostic::origin)
          .allMatch(loaded.program().source()::contains);
      if (!loaded.hasErrors()) {
        Imports.checked(loaded);
        accepted++;
      }
    }
    assertThat(accepted).isGreaterThan(50);
  }
}
