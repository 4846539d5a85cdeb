package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Diagnostics, hovers and hints, for a client that advertises nothing. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReadingTest {
  private final Editor editor = new Editor(Editor.plain());

  ReadingTest() throws IOException {}

  @AfterAll
  void stop() {
    editor.close();
  }

  @Test
  void diagnosticsFollowTheTyping() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.errors()).isEmpty();
    buffer.replace("^step, ^done", "^step, ^doen");
    assertThat(buffer.errors()).containsExactly("block ^doen does not exist; did you mean ^done?");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Error).get(0).getRange())
        .isEqualTo(new Range(buffer.at("^doen"), buffer.at("^doen|")));
    buffer.replace("^doen", "^done");
    assertThat(buffer.errors()).isEmpty();
    buffer.close();
  }

  @Test
  void anEditPastTheEndOfItsLineIsNotDropped() {
    Buffer buffer = editor.open(Samples.LOOP);
    Position beyond = new Position(buffer.at("print").getLine(), 500);
    buffer.edit(new Range(beyond, beyond), ", %totl");
    assertThat(buffer.errors()).containsExactly("%totl is never assigned; did you mean %total?");
  }

  @Test
  void instructionHoverGivesLiveness() {
    assertThat(editor.open(Samples.LOOP).hover("m|ul i64 %i, %double"))
        .contains("Live before: %n, %k, %total, %i, %double\n")
        .contains("Live after: %n, %k, %total, %i, %term\n")
        .contains("Dies here: %double\n")
        .containsPattern("Result in: r\\w+");
  }

  @Test
  void variableHoverGivesItsLife() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.hover("print %to|tal"))
        .startsWith("%total: i64\nDefined: on lines 4, 18\nUsed: on lines 18, 22\n")
        .contains("Live: on lines 4–6, 8–11, 14–22\n")
        .containsPattern("Held in: r\\w+");
    assertThat(buffer.hover("%|k: i64")).contains("Defined: as a parameter");
    assertThat(buffer.hover("// the w|eight")).isEmpty();
  }

  @Test
  void labelHoverGivesControlFlowAndRegisterState() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.hover("^te|st:"))
        .contains("Predecessors: ^entry, ^step\n", "Immediate dominator: ^entry\n")
        .contains("Loop: header of a loop, depth 1, back from ^step\n");
    assertThat(buffer.hover("%more, ^st|ep"))
        .contains("Loop: in the loop at ^test")
        .containsPattern("Pass-through: %n in \\w+, %k in \\w+\n")
        .containsPattern("Loop registers: %total in \\w+, %i in \\w+");
  }

  @Test
  void hintsGiveRegistersLastUsesAndBlockState() {
    Buffer buffer = editor.open(Samples.LOOP);
    assertThat(buffer.hint("%term = ")).matches("→ r\\w+ · last use %double");
    assertThat(buffer.hint("%more = ")).startsWith("→ flags");
    assertThat(buffer.hint("branch %more")).isEmpty();
    assertThat(buffer.hint("^entry:")).isEqualTo("exports %total %i · through %n %k");
    assertThat(buffer.hint("^done:")).isEqualTo("imports %total");
    assertThat(buffer.hint("^step:")).matches("through %n %k · loop %total:\\w+ %i:\\w+");
  }

  @Test
  void spillsShowInHintsAndHovers() throws IOException {
    Buffer buffer = editor.open(Samples.example("pressure.jir"));
    Matcher spill = Pattern.compile("spill (%\\w+)").matcher(buffer.hint("call @twice"));
    assertThat(spill.find()).isTrue();
    assertThat(buffer.hints(0, 100).values()).anyMatch(hint -> hint.contains("reload"));
    assertThat(buffer.hover(spill.group(1) + " = "))
        .contains("[rbp-", "Spilled: ", "lives across a call");
  }

  @Test
  void aBrokenLineLeavesLivenessAndOtherFunctionsWorking() throws IOException {
    Buffer buffer =
        editor.open(Samples.example("pressure.jir").replace("add i64 %x, %x2", "add i64 %x,"));
    assertThat(buffer.errors()).hasSize(1);
    assertThat(buffer.hover("a|dd i64 %low, %x3")).contains("Dies here: %low, %x3");
    assertThat(buffer.hint("%sum = add i64 %low")).isEqualTo("last use %low %x3");
    assertThat(buffer.hint("%y = add")).matches("→ r\\w+ · last use %x");
  }

  @Test
  void noPositionInHalfTypedTextFailsARequest() {
    Buffer buffer = editor.open("");
    Random random = new Random(3);
    for (String piece : Samples.LOOP.split("(?<=[ ,:\n])")) {
      Position end = new Position((int) buffer.text().chars().filter(c -> c == '\n').count(), 500);
      buffer.edit(new Range(end, end), piece);
      Position somewhere = new Position(random.nextInt(end.getLine() + 2), random.nextInt(20));
      assertThat(buffer.hover(somewhere)).isNotNull();
      assertThat(buffer.hints(0, 100)).isNotNull();
      assertThat(buffer.actions(somewhere)).isNotNull();
    }
    assertThat(buffer.errors()).isEmpty();
  }

  @Test
  void theServerEndsWithItsInput() throws IOException {
    try (Editor abandoned = new Editor(Editor.plain())) {
      abandoned.process.getOutputStream().close();
      assertThat(Editor.await(abandoned.process.onExit()).exitValue()).isOne();
    }
  }
}
