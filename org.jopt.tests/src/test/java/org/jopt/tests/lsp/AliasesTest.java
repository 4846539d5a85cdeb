package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Cases;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AliasesTest {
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

  @Test
  void theReferenceCaseGivesTheSameThroughQuickFixesAsThroughThePass() throws IOException {
    Buffer buffer = editor.open(Cases.text("constants.jir"));
    Program original = Programs.parse(buffer.text());
    assertThat(buffer.hover("print %|y")).contains("%y = @segment.1.1 = 4");
    for (String function : List.of("@up", "@down", "@main")) {
      buffer.apply("func " + function, "Resolve aliases in");
    }
    assertThat(buffer.text())
        .isEqualTo(Printer.print(Pipelines.throughText(original, List.of(Pass.ALIASES))))
        .contains("call @down(", "sub i64 %x, 4")
        .doesNotContain("= field", "= apply");
    for (Program program : List.of(original, Programs.parse(buffer.text()))) {
      assertThat(Behaviour.interpreted(program, List.of()))
          .isEqualTo(Behaviour.of(Native.run(program, List.of())))
          .isEqualTo(new Behaviour("4 6\n", 0, ""));
    }
  }
}
