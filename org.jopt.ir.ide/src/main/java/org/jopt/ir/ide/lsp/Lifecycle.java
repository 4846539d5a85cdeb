package org.jopt.ir.ide.lsp;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Lets messages through only between {@code initialize} and {@code shutdown}, as LSP demands. */
final class Lifecycle implements Endpoint {
  private enum Phase {
    NEW,
    RUNNING,
    SHUT_DOWN
  }

  private final Endpoint services;
  private final Map<String, JsonRpcMethod> methods;

  /** For the thread that reads messages only. */
  private Phase phase = Phase.NEW;

  Lifecycle(Endpoint services, Map<String, JsonRpcMethod> methods) {
    this.services = services;
    this.methods = methods;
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
    CompletableFuture<?> answer = answer(method, parameter);
    phase = method.equals("shutdown") ? Phase.SHUT_DOWN : Phase.RUNNING;
    return answer;
  }

  private CompletableFuture<?> answer(String method, Object parameter) {
    JsonRpcMethod known = methods.get(method);
    try {
      return known == null || known.isNotification()
          ? unknown(method)
          : services.request(method, parameter);
    } catch (UnsupportedOperationException notOffered) {
      // This is how LSP4J answers each standard request that the server does not implement.
      return unknown(method);
    }
  }

  @Override
  public void notify(String method, Object parameter) {
    JsonRpcMethod known = methods.get(method);
    if (known != null
        && known.isNotification()
        && (phase == Phase.RUNNING || method.equals("exit"))) {
      services.notify(method, parameter);
    }
  }

  private static CompletableFuture<?> unknown(String method) {
    return refuse(ResponseErrorCode.MethodNotFound, "jopt does not answer " + method);
  }

  private static CompletableFuture<?> refuse(ResponseErrorCode code, String message) {
    return CompletableFuture.failedFuture(Worker.error(code, message));
  }
}
