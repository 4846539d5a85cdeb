package org.jopt.ir.ide.lsp;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Sends diagnostics. In a burst of edits only the last is analysed. */
final class Publisher {
  /**
   * Above this many lines errors are sent at once, and again with the hints when those are known.
   */
  private static final int QUICK_TO_SURVEY = 2_000;

  /** All are sent again at each keystroke. The quick fixes do not depend on them. */
  private static final int MOST_HINTS = 5_000;

  private final Client client;
  private final Worker worker;

  Publisher(Client client, Worker worker) {
    this.client = client;
    this.worker = worker;
  }

  /** An edit stops the search for hints, but not the reading, which the next version builds on. */
  void publishLater(OpenDocument document) {
    Text text = document.latest();
    inBackground(
        () -> {
          if (document.latest() == text
              && document.snapshot(text).view().unsurveyedLines() > QUICK_TO_SURVEY) {
            publish(document.snapshot(text), List.of());
          }
        });
    document.untilEdited(inBackground(() -> publishWithHints(document.snapshot(text))));
  }

  void clear(String uri) {
    inBackground(
        () -> client.proxy().publishDiagnostics(new PublishDiagnosticsParams(uri, List.of())));
  }

  private void publishWithHints(Snapshot snapshot) {
    List<Diagnostic> hints = new ArrayList<>();
    try {
      Diagnostics diagnostics = new Diagnostics(client, snapshot);
      snapshot.view().functions().forEach(view -> hints.addAll(diagnostics.hints(view)));
    } finally {
      // A fault in the search must not cost the errors.
      if (!Thread.currentThread().isInterrupted()) {
        publish(snapshot, hints);
      }
    }
  }

  private void publish(Snapshot snapshot, List<Diagnostic> hints) {
    List<Diagnostic> all = new ArrayList<>(new Diagnostics(client, snapshot).problems());
    all.addAll(hints.subList(0, Math.min(hints.size(), MOST_HINTS)));
    PublishDiagnosticsParams params = new PublishDiagnosticsParams(snapshot.uri(), all);
    if (client.has(Feature.DIAGNOSTIC_VERSIONS)) {
      params.setVersion(snapshot.text().version());
    }
    client.proxy().publishDiagnostics(params);
  }

  private CompletableFuture<Object> inBackground(Runnable work) {
    CompletableFuture<Object> done = worker.request(Executors.callable(work));
    done.whenComplete(
        (nothing, fault) -> {
          if (fault instanceof ResponseErrorException error
              && error.getResponseError().getCode() == ResponseErrorCode.InternalError.getValue()) {
            client.proxy().logMessage(new MessageParams(MessageType.Error, fault.getMessage()));
          }
        });
    return done;
  }
}
