package org.jopt.ir.ide.lsp;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** Sends the server's messages, and knows which requests are still owed an answer. */
final class Outbox implements MessageConsumer {
  private record Owed(String method, CompletableFuture<Void> sent) {}

  private final MessageConsumer stream;
  private final Map<Either<String, Number>, Owed> owed = new ConcurrentHashMap<>();

  Outbox(MessageConsumer stream) {
    this.stream = stream;
  }

  void expectAnswer(RequestMessage request) {
    owed.putIfAbsent(request.getRawId(), new Owed(request.getMethod(), new CompletableFuture<>()));
  }

  /** Completes once the requests so far with such a method have had their answers written. */
  CompletableFuture<Void> whenAnswered(Predicate<String> method) {
    return CompletableFuture.allOf(
        owed.values().stream()
            .filter(each -> method.test(each.method()))
            .map(Owed::sent)
            .toArray(CompletableFuture<?>[]::new));
  }

  /** Answers a message that no service was given. The id is null if it could not be read. */
  void refuse(@Nullable Either<String, Number> id, ResponseErrorCode code, String reason) {
    ResponseMessage answer = new ResponseMessage();
    answer.setRawId(id);
    answer.setError(new ResponseError(code, reason, null));
    stream.consume(answer);
  }

  @Override
  public void consume(Message message) {
    try {
      stream.consume(message);
    } finally {
      if (message instanceof ResponseMessage answer) {
        Optional.ofNullable(owed.remove(answer.getRawId()))
            .ifPresent(each -> each.sent().complete(null));
      }
    }
  }
}
