package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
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
class TausTest {
  private final Editor editor = new Editor(Editor.plain());

  TausTest() throws IOException {}

  @AfterAll
  void stop() {
    editor.close();
  }

  @Test
  void aRemovableClaimIsFadedAndRemovingItFreesItsUser() throws IOException {
    String text = Samples.example("account.jir");
    Buffer buffer = editor.open(text);
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint))
        .singleElement()
        .satisfies(hint -> assertThat(hint.getTags()).containsExactly(DiagnosticTag.Unnecessary))
        .satisfies(hint -> assertThat(hint.getRange().getStart()).isEqualTo(buffer.at("%saves =")));
    assertThat(buffer.hover("g|etfield"))
        .contains("its evidence comes from a claim inside the loop");
    assertThat(buffer.titles("%rate =")).noneMatch(title -> title.startsWith("Hoist"));

    buffer.apply("%saves =", "Remove tau %saves");
    assertThat(buffer.text())
        .isEqualTo(
            text.replaceFirst("  %saves = .*\n", "")
                .replace("%present, %saves", "%present, %checked"));
    buffer.apply("%rate =", "Hoist %rate");
    assertThat(buffer.at("%rate =").getLine()).isLessThan(buffer.at("^test:").getLine());
    assertThat(buffer.titles("return")).noneMatch(title -> title.startsWith("Remove"));
  }

  @Test
  void hoverSaysWhatATauProvesAndWhyAClaimStays() throws IOException {
    Buffer buffer = editor.open(Samples.example("account.jir"));
    assertThat(buffer.hover("%pre|sent, %saves"))
        .contains("Proves: %any is not null, from check.null on line 15");
    assertThat(buffer.hover("tau.has|type")).contains("Removable: ", "(line 17)");
    buffer.replace("hastype %account", "hastype %any");
    assertThat(buffer.hover("tau.has|type"))
        .contains("Stays: the claim is not proved: %any is declared Account (line 13)");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint)).isEmpty();
    buffer.replace("hastype %any, Savings", "nonnull null");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning))
        .singleElement()
        .satisfies(warning -> assertThat(warning.getMessage().getLeft()).contains("always false"));
  }

  @Test
  void theReferenceCaseGivesTheSameThroughQuickFixesAsThroughPasses() throws IOException {
    String text = Cases.text("shapes.jir");
    Buffer buffer = editor.open(text);
    buffer.apply("%isCircle =", "Remove tau %isCircle");
    buffer.apply("%exact =", "Remove taus in @main");
    buffer.apply("%r = getfield", "Hoist %r");
    Program original = Programs.parse(text);
    assertThat(buffer.text())
        .isEqualTo(Printer.print(Pipelines.throughText(original, List.of(Pass.TAUS, Pass.HOIST))))
        .doesNotContain("= tau.hastype", "= tau.nonnull", "= tau.exacttype");
    assertThat(buffer.at("%r = getfield").getLine()).isLessThan(buffer.at("^head:").getLine());
    for (Program program : List.of(original, Programs.parse(buffer.text()))) {
      assertThat(Behaviour.interpreted(program, List.of("4")))
          .isEqualTo(Behaviour.of(Native.run(program, List.of("4"))))
          .isEqualTo(new Behaviour("28 20\n", 0, ""));
    }
  }
}
