package org.jopt.ir.ide.lsp;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Lets messages through only between {@code initialize} and {@code shutdown}, as LSP demands. */
final class Lifecycle implements Endpoint {
  private enum Phase {
    NEW,
    RUNNING,
    SHUT_DOWN
  }

  private final Endpoint services;

  /** For the thread that reads messages only. */
  private Phase phase = Phase.NEW;

  Lifecycle(Endpoint services) {
    this.services = services;
  }

  @Override
  public CompletableFuture<?> request(String method, Object parameter) {
    boolean starts = method.equals("initialize");
    if (phase == Phase.SHUT_DOWN) {
      return refuse(ResponseErrorCode.InvalidRequest, "the server has been shut down");
    }
    if (phase == Phase.NEW && !starts) {
      return refuse(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    }
    if (phase == Phase.RUNNING && starts) {
      return refuse(ResponseErrorCode.InvalidRequest, "the server is already initialized");
    }
    CompletableFuture<?> answer = services.request(method, parameter);
    phase = method.equals("shutdown") ? Phase.SHUT_DOWN : Phase.RUNNING;
    return answer;
  }

  @Override
  public void notify(String method, Object parameter) {
    if (phase == Phase.RUNNING || method.equals("exit")) {
      services.notify(method, parameter);
    }
  }

  private static CompletableFuture<?> refuse(ResponseErrorCode code, String message) {
    return CompletableFuture.failedFuture(Worker.error(code, message));
  }
}
