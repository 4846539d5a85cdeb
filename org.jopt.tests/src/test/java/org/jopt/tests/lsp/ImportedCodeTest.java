package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The editor on what the importer of LLVM IR writes. */
class ImportedCodeTest extends WithEditor {
  private static final String TEXT =
      """
      private readonly @struct = i64 1, 2

      private func @split(%s: ptr byval 16 align 16) -> (i64, i64) <"x.c":3> {
      ^entry:
        %a = load i64 [%s] <4:10>
        %b = load i64 [%s + 8] <"util.h":12>
        return %a, %b <4:3>
      }

      func @main() <"x.c":7> {
      ^entry:
        %total = slot 8, 8
        %callee = copy ptr @split
        jump ^loop
      ^loop:
        %a, %b = call (i64, i64) %callee(@struct byval 16 align 16) <8:5>
        store i64 %b, [%total] <9:9>
        %again = eq i64 %a, 0
        branch %again, ^loop, ^done
      ^done:
        %v = load i64 [%total] <10:10>
        print %a, %v
        return
      }
      """;
  private static final String CALLER =
      "func @caller(%p: ptr) {\n^entry:\n  call @split(%p byval 16 align 16)\n  return\n}\n";

  @Test
  void hoverShowsWhereInTheCALineComesFrom() {
    Buffer buffer = open(TEXT);
    assertThat(buffer.hover("%a = l|oad")).contains("Source", "x.c:4:10");
    assertThat(buffer.hover("%b = l|oad")).contains("util.h:12");
    assertThat(buffer.hover("%b = c|all")).contains("x.c:8:5", "rax and rdx");
    assertThat(buffer.hover("private fu|nc")).contains("Source", "x.c:3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "call (|i64;i64 bool char i8 i16 i32 f32 f64 ptr",
        "call (i64, |i64;i64 bool char i8 i16 i32 f32 f64 ptr",
        "-> (|i64;i64 bool char i8 i16 i32 f32 f64 ptr",
        "-> (i64, |i64;i64 bool char i8 i16 i32 f32 f64 ptr",
        "i64) %|callee;%callee %total",
        "return |%a, %b;%b %a",
        "call @split(%p |byval;byval 16 align 16"
      })
  void completionKnowsTwoResultsAndByval(String mark, String expected) {
    Buffer buffer = open(TEXT + CALLER);
    assertThat(
            Editor.await(
                    buffer.service.completion(new CompletionParams(buffer.id, buffer.at(mark))))
                .getRight()
                .getItems()
                .stream()
                .map(CompletionItem::getLabel)
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void signatureHelpShowsByval() {
    Buffer buffer = open(TEXT + CALLER);
    SignatureHelpParams params = new SignatureHelpParams(buffer.id, buffer.at("call @split(|"));
    assertThat(Editor.await(buffer.service.signatureHelp(params)).getSignatures().get(0).getLabel())
        .isEqualTo("@split(%s: ptr byval 16 align 16) -> (i64, i64)");
  }

  @Test
  void promotingIsAQuickFixThatKeepsLocations() {
    Buffer buffer = open(TEXT);
    buffer.apply("%total = slot", "Promote");
    assertThat(buffer.text())
        .contains("  %total = copy i64 %b <9:9>\n", "  %v = copy i64 %total <10:10>\n")
        .doesNotContain("slot 8, 8");
    assertThat(output(buffer)).isEqualTo("1 2\n");
  }

  @Test
  void everyPlaceOnACallWithTwoResultsAnswers() {
    Buffer buffer = open(TEXT);
    Position start = buffer.at("%a, %b = call");
    int length = TEXT.lines().toList().get(start.getLine()).length();
    for (int column = start.getCharacter(); column < length; column++) {
      Position position = new Position(start.getLine(), column);
      assertThat(buffer.hover(position)).isNotEmpty().doesNotContain("class");
      assertThat(buffer.actions(position)).isNotEmpty();
    }
  }
}
