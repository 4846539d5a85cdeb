package org.jopt.ir.ide.lsp;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.view.DocumentView;
import org.jspecify.annotations.Nullable;

/** A document's latest text, and the view that the analyser last built of it. */
final class OpenDocument {
  private final String uri;
  private final Set<CompletableFuture<?>> perishable = ConcurrentHashMap.newKeySet();
  private volatile Text latest;
  private volatile boolean closed;
  private @Nullable Snapshot built;

  OpenDocument(String uri, Text text) {
    this.uri = uri;
    this.latest = text;
  }

  Text latest() {
    return latest;
  }

  boolean isOpenAt(Text text) {
    return !closed && latest == text;
  }

  void change(int version, List<TextDocumentContentChangeEvent> changes) {
    Text text = latest;
    for (TextDocumentContentChangeEvent change : changes) {
      text = text.with(version, change);
    }
    latest = text;
    dropStaleWork();
  }

  /** Makes the answer fail, and its work stop, if an edit comes first. */
  <T extends @Nullable Object> CompletableFuture<T> untilEdited(CompletableFuture<T> answer) {
    perishable.add(answer);
    answer.whenComplete((result, failure) -> perishable.remove(answer));
    return answer;
  }

  void close() {
    closed = true;
    dropStaleWork();
  }

  private void dropStaleWork() {
    perishable.forEach(answer -> answer.completeExceptionally(Worker.outdated()));
  }

  /** For the analyser only. */
  Snapshot snapshot(Text text) {
    if (built == null || built.text() != text) {
      DocumentView earlier =
          built == null ? new DocumentView(Document.read(fileName(), "")) : built.view();
      built = new Snapshot(uri, text, earlier.withLines(text.lines()));
    }
    return built;
  }

  private String fileName() {
    String last = uri.substring(Math.max(uri.lastIndexOf('/'), uri.indexOf(':')) + 1);
    return Uris.toPath(uri).map(Path::getFileName).map(Path::toString).orElse(last);
  }
}
