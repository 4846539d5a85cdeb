package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ActionsTest {
  private static final String WEIGHT =
      "\t// the weight\n\t%weight = add i64 %k,1\t// never changes\n";
  private static final String DOUBLE = "\t%double = mul i64 %weight, 2\n";
  private static final String OTHER = "\t%other = sub i64 %k, 1\n";
  private static final String LOWER = "Lower to x86-64";

  private final Editor editor = new Editor(Editor.modern());

  ActionsTest() throws IOException {}

  @AfterAll
  void stop() {
    editor.close();
  }

  private static String withHoisted(String lines) {
    return Samples.LOOP.replace(lines, "").replace("\tjump ^test\n\n", lines + "\tjump ^test\n\n");
  }

  @Test
  void hoistingMovesTheLineWithItsCommentsAndNothingElse() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.apply("never chan|ges", "Hoist %weight")).hasSize(2);
    assertThat(buffer.text()).isEqualTo(withHoisted(WEIGHT));
  }

  @Test
  void hoistingAnInstructionBringsWhatItReads() {
    Buffer buffer = editor.open(Samples.LOOP);
    buffer.apply("|\t%double", "Hoist %double");
    assertThat(buffer.text()).isEqualTo(withHoisted(WEIGHT + DOUBLE));
  }

  @Test
  void hoistingALoopKeepsCrlfAndAByteOrderMark() {
    Buffer buffer = editor.open("\uFEFF" + Samples.LOOP.replace("\n", "\r\n"));
    buffer.apply("^test:", "Hoist all");
    assertThat(buffer.text())
        .isEqualTo("\uFEFF" + withHoisted(WEIGHT + DOUBLE + OTHER).replace("\n", "\r\n"));
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint))
        .map(hint -> hint.getCode().getLeft())
        .containsExactly("dce");
    assertThat(buffer.titles("%term")).noneMatch(title -> title.startsWith("Hoist"));
  }

  @Test
  void aHoistableInstructionHasAHintWithItsQuickFix() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint))
        .filteredOn(hint -> hint.getCode().getLeft().equals("hoist"))
        .map(hint -> hint.getRange().getStart())
        .containsExactly(buffer.at("%weight ="), buffer.at("%double ="), buffer.at("%other ="));
    assertThat(buffer.actions(buffer.at("%weight ="), CodeActionKind.QuickFix))
        .singleElement()
        .extracting(CodeAction::getDiagnostics)
        .isEqualTo(buffer.diagnostics(DiagnosticSeverity.Hint).subList(0, 1));
  }

  @Test
  void phisForOneVariableTouchOnlyItsLines() {
    Buffer buffer = editor.open(Samples.LOOP);
    buffer.apply("print", "Insert phis for %total");
    assertThat(buffer.text())
        .isEqualTo(
            Samples.LOOP
                .replace(
                    "header\n",
                    "header\n\t%total.1 = phi i64 [^entry: %total], [^step: %total.2]\n")
                .replace("%total = add i64 %total,", "%total.2 = add i64 %total.1,")
                .replace("print %total", "print %total.1"));
  }

  @Test
  void actionsAreOfferedOnlyWhereTheyChangeSomething() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.titles("// Sums")).isEmpty();
    assertThat(buffer.titles("return")).containsExactly("Insert phis in @main", LOWER);
    assertThat(buffer.titles("%term ="))
        .containsExactly(
            "Hoist all invariants out of the loop at ^test",
            "Insert phis for %i",
            "Insert phis in @main",
            LOWER);
    buffer.apply("func", "Insert phis in");
    assertThat(buffer.titles("%term =")).noneMatch(title -> title.startsWith("Insert"));
    buffer.replace("return", "retrun");
    assertThat(buffer.titles("%weight =")).isEmpty();
  }

  @Test
  void rotationIsOfferedWhereItIsAllThatIsMissing() throws IOException {
    Buffer buffer = editor.open(Samples.example("scale.jir"));
    assertThat(buffer.hover("l|oad f64 [%settings]")).contains("may run zero times", "[line 16]");
    assertThat(buffer.titles("%value =")).noneMatch(title -> title.startsWith("Rotate"));
    buffer.apply("%factor =", "Rotate");
    assertThat(buffer.text()).contains("  %factor = load f64 [%settings]\n  jump ^step\n^step:\n");
  }

  @Test
  void anActionFromBeforeAnEditIsRefused() {
    Buffer buffer = editor.open(Samples.LOOP);
    CodeAction stale = buffer.action(buffer.at("%weight ="), "Hoist").orElseThrow();
    buffer.replace("0x0", "1");
    assertThatThrownBy(() -> buffer.apply(stale)).hasMessageContaining("the text has changed");
  }

  @Test
  void aPlainClientGetsItsEditsAtOnce() throws IOException {
    try (Editor plain = new Editor(Editor.plain())) {
      Buffer buffer = plain.open(Samples.LOOP);
      CodeAction action = buffer.action(buffer.at("%weight ="), "Hoist").orElseThrow();
      assertThat(action.getEdit().getChanges()).hasSize(1);
      buffer.apply(action);
      assertThat(buffer.text()).isEqualTo(withHoisted(WEIGHT));
    }
  }

  @Test
  void namesStayTextInAHover() {
    Buffer buffer = editor.open(Samples.LOOP.replace("%k", "%\"`[x](y)<b>\""));
    assertThat(buffer.hover("m|ul i64 %i"))
        .contains("`` %n, %\"`[x](y)<b>\", %total, %i, %double ``");
  }

  @Test
  void loweringWritesAndOpensAssemblyButNeverOverwritesWork(@TempDir Path folder) throws Exception {
    Buffer buffer = editor.open(folder.resolve("my loop.jir"), Samples.LOOP);
    Path assembly = folder.resolve("my loop.s");
    buffer.apply("return", LOWER);
    assertThat(Editor.next(editor.shown)).isEqualTo(assembly.toUri().toString());
    assertThat(assembly)
        .content(StandardCharsets.UTF_8)
        .contains("%term = mul i64 %i, %double", "imul");

    buffer.replace("%weight, 2", "%weight, 12345");
    buffer.apply("return", LOWER);
    assertThat(Editor.next(editor.shown)).isNotNull();
    String second = Files.readString(assembly);
    assertThat(second).contains("12345");

    for (String work : List.of(second + "# my note\n", "# all mine\n", "")) {
      Files.writeString(assembly, work);
      buffer.apply("return", LOWER);
      assertThat(Editor.next(editor.messages)).startsWith("my loop.s was not written by jopt");
      assertThat(Files.readString(assembly)).isEqualTo(work);
    }
  }

  @Test
  void loweringNeedsTheWholeFileToBeFreeOfErrors(@TempDir Path folder) throws Exception {
    Buffer buffer = editor.open(folder.resolve("a.jir"), Samples.LOOP + "data @x = i8 1\n");
    CodeAction offeredEarlier = buffer.action(buffer.at("return"), LOWER).orElseThrow();
    buffer.replace("i8 1", "1");
    assertThat(buffer.titles("return")).containsExactly("Insert phis in @main");
    buffer.apply(offeredEarlier);
    assertThat(Editor.next(editor.messages)).startsWith("Cannot lower a.jir:26:1: write a type");
    assertThat(folder).isEmptyDirectory();
  }
}
