package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AliasesTest {
  private static final String SIBLINGS =
      """
      const @day = block 0 (24)
      const @hour = block 0 (60)
      const @units = block 2 (@day, @hour)

      func @whole(%unit: ptr, %count: i64) -> i64 {
      ^entry:
        %size = captured i64 %unit, size
        %whole = div i64 %count, %size
        return %whole
      }

      func @rest(%unit: ptr, %count: i64) -> i64 {
      ^entry:
        %size = captured i64 %unit, size
        %rest = rem i64 %count, %size
        return %rest
      }

      func @main() {
      ^entry:
        %hour = field ptr @units, 1
        %base = field i64 %hour, 0
        %both = closures (whole: @whole, rest: @rest), (size: %base)
        %whole = closure %both, whole
        %rest = sibling %whole, rest
        %minutes = apply i64 %rest(125)
        print %base, %minutes
        return
      }
      """;

  private final Editor editor = new Editor(Editor.plain());
  private final String text = Samples.example("settings.jir");

  AliasesTest() throws IOException {}

  @AfterAll
  void stop() {
    editor.close();
  }

  @Test
  void hoverShowsTheChainAndFollowsAnEditOfTheConstant() {
    Buffer buffer = editor.open(text);
    assertThat(buffer.hover("by: %fac|tor"))
        .contains("%factor = @settings.0.0 = 3, made on line 5");
    assertThat(buffer.hover("cap|tured")).contains("%by = %self.by = 3");
    assertThat(buffer.hover("app|ly")).contains("Calls: @scale");
    buffer.replace("(3, 100)", "(4, 100)");
    assertThat(buffer.hover("cap|tured")).contains("%by = %self.by = 4");
    buffer.replace("(by: %factor)", "(by: %n)");
    assertThat(buffer.hover("cap|tured")).contains("Not resolved: %by stays: not every set");
    assertThat(buffer.titles("%by =")).noneMatch(title -> title.startsWith("Resolve"));
  }

  @Test
  void goToImplementationFindsTheAllocationPoint() {
    Buffer buffer = editor.open(text);
    assertThat(buffer.implementations("i64 %lim|its")).containsExactly(buffer.at("const @limits"));
    assertThat(buffer.implementations("%x, %b|y")).containsExactly(buffer.at("const @limits"));
    assertThat(buffer.implementations("i64 %sca|le("))
        .containsExactly(buffer.at("%scale = closure"));
    assertThat(buffer.implementations("app|ly")).containsExactly(buffer.at("func @scale"));
    assertThat(buffer.implementations("(%|n)")).containsExactly(buffer.at("%n: i64"));
    assertThat(buffer.implementations("// Ho|ver")).isEmpty();
  }

  @Test
  void resolvingOneReadTouchesOnlyItsUsers() {
    Buffer buffer = editor.open(text);
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint)).hasSize(4);
    buffer.apply("%by =", "Resolve alias %by");
    assertThat(buffer.text())
        .isEqualTo(text.replaceFirst("  %by = .*\n", "").replace("%x, %by", "%x, 3"));
    buffer.apply("print", "Resolve aliases in @main");
    assertThat(buffer.text()).contains("call @scale(%scale, %n)").doesNotContain("= field");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint)).isEmpty();
  }

  @Test
  void theDeadConstantWarnsAndFollowsTheConstant() {
    Buffer buffer = editor.open(text);
    buffer.replace("(3, 100)", "()");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning))
        .map(warning -> warning.getMessage().getLeft())
        .containsExactly(
            "this can never run correctly: it reads field 0 of @limits, which has 0 fields");
    buffer.replace("block 0 ()", "block 0 (1)");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning)).isEmpty();
  }

  @Test
  void aHalfTypedSetElsewhereMakesACaptureUnknown() {
    Buffer buffer =
        editor.open(
            text + "func @g() {\n^entry:\n  %s = closures (scale: @scale), (by:\n  return\n}\n");
    assertThat(buffer.titles("%by =")).noneMatch(title -> title.startsWith("Resolve"));
    buffer.replace("(by: %factor)", "(by: %factor");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"closures, clsures", "closures (, c", "func @g, fnc @g", "by: 4, bi: 4 5"})
  void aTypoElsewhereMayHideASet(String right, String wrong) {
    String other = "func @g() {\n^entry:\n  %s = closures (scale: @scale), (by: 3)\n  return\n}\n";
    assertThat(editor.open(text + other).titles("%by =")).contains("Resolve alias %by");
    String typo = other.replace("by: 3", "by: 4").replace(right, wrong);
    Buffer buffer = editor.open(text + typo);
    assertThat(buffer.titles("%by =")).noneMatch(title -> title.startsWith("Resolve"));
    assertThat(buffer.hover("cap|tured")).contains("a line with an error may make another set");
    assertThat(buffer.titles("func @scale")).doesNotContain("Optimize @scale");
  }

  @Test
  void aTypoMayHideACallFromAnInitializer() {
    Buffer buffer =
        editor.open(
            """
            const @late = initialized 0, 1, @setup
            func @setup() {
            ^entry:
              call @early()
              initfield i64 @late, 0, 9
              return
            }
            func @early() {
            ^entry:
              return
            }
            func @main() {
            ^entry:
              %x = field i64 @late, 0
              print %x
              return
            }
            """);
    assertThat(buffer.titles("%x =")).contains("Resolve alias %x");
    buffer.replace("^entry:\n  return", "^entry:\n  call @mian()\n  return");
    assertThat(buffer.titles("%x =")).noneMatch(title -> title.startsWith("Resolve"));
  }

  @Test
  void dataWithAnErrorIsNotRead() {
    String load = "func @f() -> i32 {\n^entry:\n  %x = load i32 [@t + 4]\n  return %x\n}\n";
    Buffer buffer = editor.open("readonly @t = i32 1, 2, 3\n" + load);
    assertThat(buffer.titles("%x =")).contains("Resolve alias %x");
    buffer.replace("1, 2", "@nowhere, 2");
    assertThat(buffer.titles("%x =")).noneMatch(title -> title.startsWith("Resolve"));
    assertThat(
            editor.open("readonly @t = i32 1, 2\nreadonly @t = i32 1, 5\n" + load).titles("%x ="))
        .noneMatch(title -> title.startsWith("Resolve"));
  }

  @Test
  void noPassReliesOnAClassWithAnError() throws InterruptedException {
    Buffer buffer =
        editor.open(
            """
            class A {
              x: i64
            }
            class B extends A {
              x i64
            }
            func @f(%b: B!) -> i64 {
            ^entry:
              %safe = tau.safe
              setfield %b, B.x, 1, %safe
              %x = getfield %b, B.x, %safe
              return %x
            }
            """);
    String before = buffer.text();
    editor.messages.clear();
    buffer.apply("func @f", "Optimize @f");
    assertThat(Editor.next(editor.messages)).contains("the class B, which has an error");
    assertThat(buffer.text()).isEqualTo(before);
  }

  @Test
  void optimizingAwayTheLastSetLeavesNoWarning() {
    Buffer buffer = editor.open(text);
    buffer.apply("func @main", "Optimize @main");
    assertThat(buffer.text()).contains("captured").doesNotContain("= closures");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning)).isEmpty();
    buffer.replace("  return\n", "  %r = call @scale(@limits, 1)\n  return\n");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning)).hasSize(1);
  }

  @Test
  void aLibraryKeepsTheShapeThatItStillReads() {
    Buffer buffer = editor.open(text.replace("func @main", "func @triple"));
    assertThat(buffer.hover("cap|tured")).contains("another file may make a set of this shape");
    buffer.apply("func @triple", "Optimize @triple");
    assertThat(buffer.text())
        .contains("mul i64 %n, 3", "private func @scale.shape()", "(scale: @scale), (by: 0)");
    assertThat(buffer.errors()).isEmpty();
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning)).isEmpty();
  }

  @Test
  void quickFixesGiveTheSameAsThePass() {
    Buffer buffer = editor.open(SIBLINGS);
    Program original = Programs.parse(buffer.text());
    assertThat(buffer.hover("print %|base")).contains("%base = @units.1.0 = 60");
    for (String function : List.of("@whole", "@rest", "@main")) {
      buffer.apply("func " + function, "Resolve aliases in");
    }
    assertThat(buffer.text())
        .isEqualTo(Printer.print(Pipelines.throughText(original, List.of(Pass.ALIASES))))
        .contains("call @rest(", "rem i64 %count, 60")
        .doesNotContain("= field", "= apply");
    for (Program program : List.of(original, Programs.parse(buffer.text()))) {
      assertThat(Behaviour.interpreted(program, List.of()))
          .isEqualTo(Behaviour.of(Native.run(program, List.of())))
          .isEqualTo(new Behaviour("60 5\n", 0, ""));
    }
  }
}
