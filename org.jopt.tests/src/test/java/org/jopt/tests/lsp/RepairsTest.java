package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairsTest extends WithEditor {
  private static final String HOST =
      """
      class Point {
        across: i64
      }
      extern func @helper()
      func @main(%total: i64) {
      ^entry:
        %safe = tau.safe
        %p = new Point
        LINE
        jump ^finish
      ^finish:
        return
      }
      """;

  /** Applies the fix, which must leave only the errors of the broken function. */
  private String repaired(String text, String mark, String title) {
    Buffer buffer = open(text);
    CodeAction fix =
        buffer
            .action(buffer.at(mark), title)
            .orElseThrow(() -> new AssertionError(buffer.titles(mark) + " for " + buffer.errors()));
    assertThat(fix.getKind()).isEqualTo(CodeActionKind.QuickFix);
    assertThat(buffer.diagnostics(DiagnosticSeverity.Error)).containsAll(fix.getDiagnostics());
    assertThat(fix.getDiagnostics()).isNotEmpty();
    buffer.apply(fix);
    assertThat(buffer.errors()).isEqualTo(open("").errors());
    return buffer.text();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "print %totl;%total",
        "call @helpr();@helper",
        "prnt 1;print",
        "%q = new Poitn;Point",
        "%q = copy bol true;bool",
        "%q = getfield %p, Point.acros, %safe;Point.across",
        "%q = getfield %p, Pont.across, %safe;Point.across",
        "%q = mov i64 1;copy"
      })
  void aMisspeltNameIsChanged(String line, String right) {
    assertThat(repaired(HOST.replace("LINE", line), line, "Change to " + right))
        .doesNotContain(line);
  }

  @ParameterizedTest
  @CsvSource({"i64,i46", "i16,i46", "i16,i36", "i32,i36", "f64,f34", "f32,f34"})
  void aMisspeltTypeBecomesThatOfTheOperands(String right, String typed) {
    Buffer buffer =
        open(HOST.replace("LINE", "%a = copy " + right + " 1\n  %b = add " + typed + " %a, %a"));
    assertThat(buffer.titles("%b = add")).containsExactly("Change to " + right);
  }

  @Test
  void namesThatFitEquallyAreAllOffered() {
    Buffer buffer = open(HOST.replace("LINE", "%a = copy i46 1"));
    assertThat(buffer.errors()).contains("type i46 does not exist; did you mean i64 or i16?");
    assertThat(buffer.titles("%a = copy")).containsExactly("Change to i64", "Change to i16");
  }

  @Test
  void aNameIsChangedOutsideFunctionsToo() {
    assertThat(
            repaired(HOST.replace("LINE", "") + "data @table = @helpr\n", "= @helpr", "Change to"))
        .contains("@table = @helper");
  }

  @Test
  void aMissingBlockIsRespeltOrCreated() {
    String typo = HOST.replace("LINE", "").replace("jump ^finish", "jump ^finsh");
    assertThat(repaired(typo, "jump ^finsh", "Change to ^finish")).contains("jump ^finish");
    assertThat(repaired(typo, "jump ^finsh", "Create the block ^finsh"))
        .contains("  return\n^finsh:\n  return\n}");
    String handler = HOST.replace("LINE\n  jump ^finish", "call @helper() to ^finish unwind ^oops");
    assertThat(repaired(handler, "unwind", "Create the block ^oops"))
        .contains("^oops:\n  %caught = catch\n  throw %caught\n");
  }

  @Test
  void aMissingReturnGetsAsManyValuesAsTheFunctionGives() {
    String pair = "func @pair() -> (i64, f64) {\n^a:\n  print 1\n}\n";
    assertThat(repaired(pair, "^a:", "End ^a with return undef, undef"))
        .contains("  return undef, undef\n");
  }

  @Test
  void hintsAreCappedButTheirFixesAreNot() throws InterruptedException {
    String third =
        "func @f%d() {\n^a:\n"
            + "  %%x = copy i64 1\n".repeat(1_700)
            + "  %%last%1$d = copy i64 1\n  return\n}\n";
    Buffer buffer = open(third.formatted(1));
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint)).hasSize(1_701);
    buffer.replace("\nfunc @wreck", third.formatted(2) + third.formatted(3) + "\nfunc @wreck");
    buffer.awaitHints(5_000);
    assertThat(buffer.titles("%last3")).contains("Remove unused %last3");
  }

  @Test
  void inALargeFileAKeystrokeBringsEveryErrorAndTheNearHintsAndAPauseTheRest()
      throws InterruptedException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 30; i++) {
      text.append("func @f%d() {\n^a:\n  %%unused%1$d = copy i64 1\n".formatted(i));
      text.append("  print 1\n".repeat(95)).append("  return\n}\n");
    }
    Buffer buffer = open(text.toString());
    List<String> errors = buffer.errors();
    buffer.awaitHints(30);
    buffer.replace("%unused15", "%renamed");
    assertThat(buffer.errors()).isNotEmpty().isEqualTo(errors);
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint))
        .hasSizeLessThan(10)
        .anyMatch(hint -> hint.getMessage().getLeft().contains("%renamed"));
    buffer.awaitHints(30);
  }

  @Test
  void aMissingTerminatorIsAdded() {
    String open = HOST.replace("LINE\n  jump ^finish", "print 1 // last");
    assertThat(repaired(open, "^entry", "End ^entry with jump ^finish"))
        .contains("print 1 // last\n  jump ^finish\n^finish:");
    assertThat(repaired("func @f() -> i64 {\n^only:\n}\n", "^only", "End ^only with return"))
        .contains("^only:\n  return undef\n}");
  }

  @Test
  void aMissingPhiOperandIsGuessed() {
    String text =
        """
        func @f(%c: bool) {
        ^entry:
          %i = copy i64 0
          jump ^loop
        ^loop:
          %i.1 = phi i64 [^entry: %i] // counts
          %i.2 = add i64 %i.1, 1
          branch %c, ^loop, ^done
        ^done:
          return
        }
        """;
    assertThat(repaired(text, "phi", "Add [^loop"))
        .contains("[^entry: %i], [^loop: %i.2] // counts");
  }

  @Test
  void unusedValuesAndUnreachableBlocksAreFadedAndRemovable() {
    Buffer buffer =
        open(
            HOST.replace("LINE", "%a = add i64 %total, 1\n  %b = div i64 1, %total")
                .replace("^finish:", "^lost:\n  print 1\n  jump ^finish\n^finish:"));
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint))
        .allMatch(hint -> hint.getTags().contains(DiagnosticTag.Unnecessary))
        .extracting(hint -> buffer.textOf(hint.getRange()))
        .containsExactly(
            "%safe = tau.safe",
            "%p = new Point", "%a = add i64 %total, 1", "^lost:\n  print 1\n  jump ^finish");
    buffer.apply("%a =", "Remove unused %a");
    buffer.apply("print 1", "Remove unreachable blocks");
    assertThat(buffer.text()).contains("%p = new Point\n  %b = div").doesNotContain("^lost");
    assertThat(buffer.titles("%b =")).noneMatch(title -> title.startsWith("Remove unused %"));
  }
}
