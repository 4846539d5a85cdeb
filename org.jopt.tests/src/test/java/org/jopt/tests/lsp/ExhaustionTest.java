package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.Test;

/** A server whose heap is too small for what it is given. */
class ExhaustionTest {
  @Test
  void aDocumentThatIsTooLargeGetsOneErrorUntilItShrinks() throws IOException {
    try (Editor editor = new Editor(Editor.modern(), "-Xmx64m")) {
      int lines = 4_000;
      Buffer buffer = editor.open(("//" + "x".repeat(1_000) + "\n").repeat(lines) + Samples.LOOP);
      DocumentSymbolParams outline = new DocumentSymbolParams(buffer.id);
      assertThat(buffer.errors()).singleElement().asString().contains("larger than 3 MiB");
      assertThat(Editor.await(buffer.service.documentSymbol(outline))).isEmpty();
      assertThat(buffer.hints(0, lines + 10)).isEmpty();
      for (String name : List.of("jopt.lower", "jopt.run", "jopt.optimize", "jopt.graph")) {
        Command command = new Command("", name, List.of(buffer.id.getUri()));
        assertThat(Editor.failure(buffer.execute(command)).getMessage()).contains("larger than");
      }
      buffer.edit(new Range(new Position(0, 0), new Position(lines, 0)), "");
      assertThat(buffer.errors()).isEmpty();
      assertThat(Editor.await(buffer.service.documentSymbol(outline))).isNotEmpty();
    }
  }

  @Test
  void closedDocumentsAreLetGo() throws IOException {
    try (Editor editor = new Editor(Editor.modern(), "-Xmx64m")) {
      String comments = ("//" + "x".repeat(1_000) + "\n").repeat(2_000);
      for (int i = 0; i < 40; i++) {
        Buffer buffer = editor.open(Samples.LOOP.replace("^entry:", comments + "^entry:"));
        assertThat(buffer.hint("%term =")).contains("last use");
        buffer.close();
      }
    }
  }

  @Test
  void runningOutOfMemoryIsSaidAndSurvived() throws IOException {
    try (Editor editor = new Editor(Editor.modern(), "-Xmx64m")) {
      Buffer dense =
          editor.open(
              "func @f() {\n^a:\n" + "print 1,2,3,4,5,6,7,8\n".repeat(100_000) + "return\n}");
      assertThat(dense.errors()).singleElement().asString().contains("out of memory");
      assertThat(editor.open(Samples.LOOP).errors()).isEmpty();
    }
  }
}
