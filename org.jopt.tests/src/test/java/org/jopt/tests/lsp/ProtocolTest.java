package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jopt.tests.support.Release;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolTest extends WithEditor {
  private static final List<String> SCRAPS =
      List.of(
          "",
          "}",
          "\n}\n",
          "{",
          "\n",
          "\r\n",
          "^",
          "%",
          "😀",
          "\"",
          "//",
          ",",
          "[",
          "(",
          "func @f() {\n",
          "\n^entry:\n",
          "class ",
          "const ",
          " = ",
          "phi i64 ",
          ".");

  @Test
  void aClientThatCanDoLittleIsSentLittle() throws Exception {
    try (Editor old =
        new Editor(Editor.capabilities("{workspace: {applyEdit: true, configuration: true}}"))) {
      Buffer buffer = old.open(Samples.LOOP);
      assertThat(old.offered.getRenameProvider().isLeft()).isTrue();
      assertThat(Editor.await(old.diagnostics(buffer.id.getUri(), null)))
          .isNotEmpty()
          .allMatch(each -> each.getTags() == null);
      assertThat(Editor.await(buffer.service.documentSymbol(new DocumentSymbolParams(buffer.id))))
          .isNotEmpty()
          .allMatch(Either::isLeft);
      assertThat(
              Editor.await(buffer.service.semanticTokensFull(new SemanticTokensParams(buffer.id)))
                  .getData())
          .isEmpty();
      assertThat(
              Editor.await(
                      buffer.service.completion(
                          new CompletionParams(buffer.id, buffer.at("the end\n}\n|"))))
                  .getRight()
                  .getItems())
          .isNotEmpty()
          .noneMatch(item -> item.getTextEdit().getLeft().getNewText().contains("$"));
      assertThat(buffer.hint("%term ="))
          .as("with the settings that it was asked for")
          .isEqualTo("last use %double");
      Range weight = new Range(buffer.at("%weight ="), buffer.at("%weight ="));
      Command hoist =
          Editor.await(
                  buffer.service.codeAction(
                      new CodeActionParams(buffer.id, weight, new CodeActionContext(List.of()))))
              .get(0)
              .getLeft();
      Editor.await(buffer.execute(hoist));
      buffer.apply(Editor.next(old.edits));
      assertThat(buffer.at("%weight =").getLine()).isLessThan(buffer.at("^test:").getLine());
      assertThat(old.refreshed).isEmpty();
    }
  }

  @Test
  void anEditCancelsStaleWorkButNotARename() {
    Buffer buffer =
        open(
            IntStream.range(0, 400)
                .mapToObj(n -> Samples.LOOP.replace("@main", "@f" + n))
                .collect(Collectors.joining()));
    CompletableFuture<SemanticTokens> stale =
        buffer.service.semanticTokensFull(new SemanticTokensParams(buffer.id));
    CompletableFuture<WorkspaceEdit> rename =
        buffer.service.rename(new RenameParams(buffer.id, buffer.at("%to|tal"), "sum"));
    for (int i = 0; i < 20; i++) {
      buffer.replace("// Sums", "// Sums ");
    }
    assertThat(Editor.failure(stale).getCode())
        .isEqualTo(ResponseErrorCode.ContentModified.getValue());
    assertThat(
            Editor.await(rename)
                .getDocumentChanges()
                .get(0)
                .getLeft()
                .getTextDocument()
                .getVersion())
        .isOne();
    assertThat(buffer.errors()).isNotEmpty();
    assertThat(
            IntStream.rangeClosed(2, 20)
                .filter(version -> editor.diagnostics(buffer.id.getUri(), version).isDone()))
        .hasSizeLessThan(10);
  }

  @ParameterizedTest
  @MethodSource("org.jopt.tests.support.Release#all")
  void theRequestsOfAReleaseKeepTheirFields(Release release, @TempDir Path folder)
      throws IOException {
    release.unpack(folder);
    Buffer buffer = editor.open(Files.readString(folder.resolve("examples/sum.jir")));
    for (List<String> row : release.table("requests.txt")) {
      Map<String, JsonElement> more =
          JsonParser.parseString("{" + row.get(1) + "}").getAsJsonObject().asMap();
      assertThat(buffer.ask(row.get(0).substring("jopt/".length()), "%wei|ght =", more).keySet())
          .contains(row.get(2).split(" "));
    }
  }

  @Test
  void aBadRequestFailsAlone() {
    Buffer buffer = open(Samples.LOOP);
    assertThat(Editor.failure(editor.send("jopt/graph", Map.of())).getCode())
        .isEqualTo(ResponseErrorCode.InvalidParams.getValue());
    assertThat(Editor.failure(editor.send("jopt/nothing", Map.of())).getCode())
        .isEqualTo(ResponseErrorCode.MethodNotFound.getValue());
    assertThat(
            Editor.failure(
                    buffer.execute(new Command("", "jopt.apply", List.of(buffer.id.getUri(), 5))))
                .getMessage())
        .isNotEmpty();
    assertThat(
            Editor.failure(
                    buffer.execute(
                        new Command("", "jopt.optimize", List.of(buffer.id.getUri(), 999))))
                .getMessage())
        .isEqualTo("@wreck has an error");
    assertThat(buffer.hover("%to|tal")).contains("Defined");
  }

  @Test
  void afterRandomEditsEveryRequestAnswersAndDiagnosticsAreThoseOfAFreshOpen() throws IOException {
    Random random = new Random(11);
    String start =
        Samples.SHAPES
            + Samples.LOOP.replace("@main", "@loop")
            + Samples.example("account.jir").replace("@main", "@other");
    for (int round = 0; round < 25; round++) {
      Buffer buffer = editor.open(start);
      for (int step = 0; step < 6; step++) {
        Position from = somewhere(buffer, random);
        Position to =
            random.nextInt(4) > 0
                ? new Position(from.getLine(), from.getCharacter() + random.nextInt(4))
                : new Position(from.getLine() + 1 + random.nextInt(3), 0);
        buffer.edit(new Range(from, to), SCRAPS.get(random.nextInt(SCRAPS.size())));
        askEverything(buffer, random.nextBoolean() ? from : somewhere(buffer, random));
      }
      Buffer fresh = editor.open(buffer.text());
      for (DiagnosticSeverity severity : DiagnosticSeverity.values()) {
        assertThat(buffer.diagnostics(severity))
            .as(buffer.text())
            .isEqualTo(fresh.diagnostics(severity));
      }
      fresh.close();
      buffer.close();
    }
  }

  @Test
  void linesThatAnEditInTheirFunctionMovesKeepTheirDiagnostics() {
    Buffer buffer = editor.open(Samples.LOOP);
    String written = "^step:";
    for (String next :
        List.of(
            "^new:\n  jump ^step\n^step:",
            "^step:\n  %k = copy f64 1.5",
            "^step:\n  %x = add i64 ,",
            "^stop:",
            "^step:")) {
      buffer.replace(written, next);
      written = next;
      Buffer fresh = editor.open(buffer.text());
      for (DiagnosticSeverity severity : DiagnosticSeverity.values()) {
        assertThat(buffer.diagnostics(severity))
            .as(buffer.text())
            .isEqualTo(fresh.diagnostics(severity));
      }
      fresh.close();
    }
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint)).isNotEmpty();
  }

  /** Never within a surrogate pair or a line's end, where no editor puts a cursor. */
  private static Position somewhere(Buffer buffer, Random random) {
    List<String> lines = buffer.text().lines().toList();
    int line = random.nextInt(lines.size() - 4);
    String text = lines.get(line);
    return text.contains("😀") || text.isEmpty() || buffer.text().contains(text + "\r")
        ? somewhere(buffer, random)
        : new Position(line, random.nextInt(text.length() + 1));
  }

  private void askEverything(Buffer buffer, Position at) {
    Map<String, Object> params =
        Map.of(
            "textDocument",
            buffer.id,
            "position",
            at,
            "positions",
            List.of(at),
            "range",
            new Range(at, new Position(at.getLine() + 2, 0)),
            "options",
            new FormattingOptions(2, true),
            "context",
            Map.of("includeDeclaration", true, "diagnostics", List.of(), "triggerKind", 1));
    Stream<String> standard =
        Stream.of(
            "hover",
            "completion",
            "signatureHelp",
            "definition",
            "implementation",
            "references",
            "documentHighlight",
            "documentSymbol",
            "foldingRange",
            "selectionRange",
            "prepareCallHierarchy",
            "semanticTokens/full",
            "formatting",
            "codeLens",
            "inlayHint");
    Stream<String> own = Stream.of("focus", "graph", "registers", "assembly", "passes", "optimize");
    for (String method :
        Stream.concat(standard.map("textDocument/"::concat), own.map("jopt/"::concat)).toList()) {
      assertThat(editor.send(method, params))
          .as("%s at %s of%n%s", method, at, buffer.text())
          .succeedsWithin(Duration.ofMinutes(2));
    }
    for (CodeAction action : buffer.actions(at)) {
      if (action.getCommand() == null
          && Editor.await(buffer.service.resolveCodeAction(action)).getEdit() == null) {
        assertThat(editor.messages.poll())
            .as("%s in%n%s", action.getTitle(), buffer.text())
            .contains(action.getTitle(), "which has an error");
      }
    }
  }
}
