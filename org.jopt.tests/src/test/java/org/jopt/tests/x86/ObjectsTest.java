package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jopt.core.interp.Limits;
import org.jopt.core.ir.Program;
import org.jopt.core.runtime.Trap;
import org.jopt.core.source.InputException;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.x86.X86;
import org.jopt.ir.document.Document;
import org.jopt.tests.interp.Run;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What objects cost in native code, and what the file tests cannot show about them. */
class ObjectsTest {
  private static final String CLASSES =
      """
      interface Named {
        method name() -> i64
      }
      class Shape implements Named {
        first: ~Shape
        second: ~Shape
      }
      class Circle extends Shape {
        radius: i64
      }
      extern class Stream {
        static out: Stream
        method flush()
      }
      class Logger extends Stream {
        level: i32
      }
      """;

  private static Lowered lowered(String signature, String statements) {
    return Lowered.of(function("@f" + signature, statements));
  }

  /** The first statement is on line 3. */
  private static String function(String header, String statements) {
    return "func " + header + " {\n^entry:\n" + statements.replace(';', '\n') + "\n}\n" + CLASSES;
  }

  @Test
  void tausClaimsAndCastsCostNothing() {
    Lowered lowered =
        lowered(
            "(%given: tau, %s: Shape, %claimedOnly: Shape) -> i64",
            """
            %a = tau.nonnull %s; %b = tau.hastype %s, Circle; %c = tau.point; %d = tau.unsafe
            %all = tau.and %a, %b, %c, %d, %given
            %circle = cast %s, Circle, %all
            %radius = getfield %circle, Circle.radius, %all
            %late = tau.exacttype %claimedOnly, Circle
            return %radius
            """);
    assertThat(lowered.code()).containsExactly("movq 16(%rdi), %rax", "ret");
    for (String tau : List.of("%given", "%a", "%b", "%all", "%late")) {
      assertThat(lowered.state(tau).locations()).isEmpty();
      assertThat(lowered.state(tau).prop()).isEqualTo("none");
    }
    assertThat(Lowered.names(lowered.line("%radius").current())).isEqualTo("%radius");
    assertThat(lowered.state("%circle").prop()).isEqualTo("reference");
  }

  @Test
  void aCompressedFieldTakes32Bits() {
    Lowered lowered =
        lowered(
            "(%s: Shape!, %t: tau)",
            "%x = getfield %s, Shape.first, %t; setfield %s, Shape.second, %x, %t; return");
    assertThat(lowered.code()).containsExactly("movl 8(%rdi), %eax", "movl %eax, 12(%rdi)", "ret");
    assertThat(lowered.state("%x").prop()).isEqualTo("reference");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Circle", "Named", "Named[][]"})
  void aTypeTestIsOneComparisonThatStaysInTheFlags(String type) {
    Lowered lowered =
        lowered(
            "(%o: Object) -> i64",
            "%is = instanceof %o, " + type + "; branch %is, ^y, ^n; ^y:; return 1; ^n:; return 2");
    assertThat(lowered.mnemonics()).containsOnlyOnce("cmpl").doesNotContain("call", "jmp", "sete");
    assertThat(lowered.state("%is").prop()).isEqualTo("condition code");
  }

  /** The editor lowers a function again only when a name that it looked up changes. */
  @Test
  void loweringLooksOnlyAtTheClassesThatAreNamed() {
    Program program =
        Programs.parse(
            function(
                "@f(%t: tau)",
                """
                %c = new Circle; setfield %c, Circle.radius, 1, %t; check.cast %c, Named
                callvirt Named.name(%c), %t; return
                """));
    Set<String> asked = new HashSet<>();
    Symbols recording =
        (Symbols)
            Proxy.newProxyInstance(
                Symbols.class.getClassLoader(),
                new Class<?>[] {Symbols.class},
                (proxy, method, arguments) -> {
                  assertThat(method.getName()).isNotIn("symbolNames", "classNames");
                  if (method.getName().equals("classNamed")) {
                    asked.add((String) arguments[0]);
                  }
                  return method.invoke(program.symbols(), arguments);
                });
    X86.lower(program.functions().get(0), recording);
    assertThat(asked).containsExactlyInAnyOrder("Circle", "Shape", "Named", "Object");
  }

  @Test
  void descriptorsDoNotGrowWithUnrelatedClasses() {
    String statements =
        Lowered.repeated(300, "%o = new C#; check.cast %o, C#; callvirt C#.m#(%o), %t;");
    String classes = Lowered.repeated(300, "class C# {\nmethod m#() = @body\n}\n");
    String body = "func @body(%this: Object) {\n^entry:\nreturn\n}\n";
    Program program =
        Programs.parse(function("@f(%t: tau)", statements + "return") + classes + body);
    assertThat(X86.assembly(program, X86.Target.OBJECT).lines())
        .filteredOn(line -> line.matches("\t\\.(long|quad) .*"))
        .hasSizeGreaterThan(300)
        .allMatch(line -> line.split(",").length <= 2);
  }

  /** Untouched pages take no memory, so this is cheap. */
  @Test
  void referencesCompressUpToTheEndOfTheHeapWhichThenTraps() {
    String text =
        function(
            "@main()",
            """
            %t = tau.safe; %filler = newarray i8 0x7FFF00000
            %far = new Circle; setfield %far, Circle.radius, 7, %t
            %narrow = compress Circle %far; %wide = uncompress Circle %narrow
            %present = check.null %wide; %radius = getfield %wide, Circle.radius, %present
            print %radius; jump ^more; ^more:; %o = new Circle; jump ^more
            """);
    assertThat(Behaviour.of(Native.run(Programs.parse(text), List.of())))
        .isEqualTo(new Behaviour("7\n", Trap.STATUS, "trap: " + Trap.OUT_OF_MEMORY.message()));
  }

  @Test
  void theInterpreterCountsObjectsTowardItsMemoryLimit() {
    Program program = Programs.parse(function("@main()", "%o = new Circle; jump ^entry"));
    assertThat(Run.of(program, Limits.DEFAULT.withMemoryBytes(1 << 20), List.of()).failure())
        .startsWith("3: this passes the interpreter's memory limit of 1 MiB");
  }

  @Test
  void anExternClassCanBeNamedInTypesAndTests() {
    String statements =
        "%all = newarray Logger 1; %is = instanceof %all, Stream[]; print %is; return";
    Program program = Programs.parse(function("@main()", statements));
    assertThat(Run.of(program).finished()).isEqualTo("true\n");
    DifferentialTest.assertSameAsInterpreted(program);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          interface C { ; radius: i64                  | no object has room for C.radius
          class C { ; radius: tau                      | the type of C.radius has an error
          """)
  void aFieldWithoutStorageIsRefused(String declaration, String reason) {
    String text =
        function("@f(%c: C, %t: tau)", "setfield %c, C.radius, undef, %t; return")
            + declaration.replace(';', '\n')
            + "\n}\n";
    Program program = Document.read("test.jir", text).load().program();
    assertThatThrownBy(() -> X86.lower(program.functions().get(0), program.symbols()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }
}
