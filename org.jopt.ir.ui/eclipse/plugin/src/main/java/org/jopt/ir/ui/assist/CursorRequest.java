package org.jopt.ir.ui.assist;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jopt.ir.ui.editor.JirEditor;
import org.jspecify.annotations.Nullable;

/** A question about the cursor's place. Its answer counts only while the cursor is still there. */
final class CursorRequest {
  private final JirEditor editor;
  private Future<?> sent = CompletableFuture.completedFuture(true);
  private @Nullable Position awaitedAt;

  CursorRequest(JirEditor editor) {
    this.editor = editor;
  }

  /** Takes the place of the question before. */
  <T> void ask(
      BiFunction<TextDocumentService, Position, CompletableFuture<? extends @Nullable T>> request,
      Consumer<Optional<T>> use) {
    cancel();
    Position cursor = editor.cursor();
    awaitedAt = cursor;
    sent =
        editor
            .document()
            .<T>look(
                server -> request.apply(server.getTextDocumentService(), cursor),
                answer -> {
                  if (cursor.equals(awaitedAt)) {
                    awaitedAt = null;
                    if (editor.isOpen() && editor.cursor().equals(cursor)) {
                      use.accept(answer);
                    }
                  }
                });
  }

  /** Whether a question about the cursor's line is unanswered, as when typing overtook it. */
  boolean isAwaited() {
    return awaitedAt != null && awaitedAt.getLine() == editor.cursor().getLine();
  }

  void cancel() {
    awaitedAt = null;
    sent.cancel(false);
  }
}
