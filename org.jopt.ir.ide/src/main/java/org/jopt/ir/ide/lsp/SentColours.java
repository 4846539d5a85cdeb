package org.jopt.ir.ide.lsp;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensDelta;
import org.eclipse.lsp4j.SemanticTokensEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The semantic tokens last sent for each document, so that an edit need not send them all. */
final class SentColours {
  private record Sent(String id, int[] data) {}

  private final Map<String, Sent> last = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();

  SemanticTokens all(String uri, int[] data) {
    return new SemanticTokens(remember(uri, data), boxed(data, 0, data.length));
  }

  /** All of them, if the client has other tokens than the last that were sent. */
  Either<SemanticTokens, SemanticTokensDelta> since(String id, String uri, int[] data) {
    Sent sent = last.get(uri);
    if (sent == null || !sent.id().equals(id)) {
      return Either.forLeft(all(uri, data));
    }
    return Either.forRight(new SemanticTokensDelta(edits(sent.data(), data), remember(uri, data)));
  }

  void forget(String uri) {
    last.remove(uri);
  }

  private String remember(String uri, int[] data) {
    Sent sent = new Sent(Long.toString(ids.incrementAndGet()), data);
    last.put(uri, sent);
    return sent.id();
  }

  private static List<SemanticTokensEdit> edits(int[] old, int[] data) {
    int start = Arrays.mismatch(old, data);
    if (start < 0) {
      return List.of();
    }
    int oldEnd = old.length;
    int end = data.length;
    while (oldEnd > start && end > start && old[oldEnd - 1] == data[end - 1]) {
      oldEnd--;
      end--;
    }
    return List.of(new SemanticTokensEdit(start, oldEnd - start, boxed(data, start, end)));
  }

  static List<Integer> boxed(int[] data, int from, int to) {
    return Arrays.stream(data, from, to).boxed().toList();
  }
}
