package org.jopt.ir.ide.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageConstants;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the client's messages, and answers malformed ones as JSON-RPC demands. LSP4J alone answers
 * few of them, and leaves the unread rest of a long one to be taken for the next header.
 */
final class Inbox extends StreamMessageProducer {
  private final MessageJsonHandler json;
  private final RemoteEndpoint endpoint;
  private final Outbox outbox;

  Inbox(InputStream input, MessageJsonHandler json, RemoteEndpoint endpoint, Outbox outbox) {
    super(input, json);
    this.json = json;
    this.endpoint = endpoint;
    this.outbox = outbox;
  }

  @Override
  protected boolean handleMessage(InputStream input, Headers headers) {
    try {
      byte[] content = input.readNBytes(headers.contentLength);
      if (content.length < headers.contentLength) {
        return false;
      }
      receive(new String(content, UTF_8));
      return true;
    } catch (IOException closed) {
      return false;
    }
  }

  private void receive(String content) {
    JsonElement tree;
    try {
      tree = json.getGson().fromJson(content, JsonElement.class);
    } catch (JsonParseException malformed) {
      tree = null;
    }
    if (tree == null) {
      outbox.refuse(null, ResponseErrorCode.ParseError, "the message is not JSON");
    } else if (!(tree instanceof JsonObject message)) {
      outbox.refuse(null, ResponseErrorCode.InvalidRequest, "a message must be a JSON object");
    } else if (isAnswer(message) || isCall(message)) {
      deliver(message);
    } else {
      outbox.refuse(
          id(message),
          ResponseErrorCode.InvalidRequest,
          "a message needs a method, and its id must be an integer or a string");
    }
  }

  private static boolean isAnswer(JsonObject message) {
    return !message.has("method") && (message.has("result") || message.has("error"));
  }

  private static boolean isCall(JsonObject message) {
    return message.get("method") instanceof JsonPrimitive method
        && method.isString()
        && (!message.has("id") || id(message) != null);
  }

  private static @Nullable Either<String, Number> id(JsonObject message) {
    if (!(message.get("id") instanceof JsonPrimitive id)) {
      return null;
    }
    if (id.isString()) {
      return Either.forLeft(id.getAsString());
    }
    return id.isNumber() && id.getAsDouble() == id.getAsInt()
        ? Either.forRight(id.getAsInt())
        : null;
  }

  private void deliver(JsonObject tree) {
    Message message;
    try {
      message = json.getGson().fromJson(tree, Message.class);
      if (message instanceof RequestMessage request) {
        validate(request);
        outbox.expectAnswer(request);
      }
    } catch (RuntimeException misfit) {
      reject(tree, reason(misfit));
      return;
    }
    endpoint.consume(message);
  }

  private void validate(RequestMessage request) {
    JsonRpcMethod method = json.getJsonRpcMethod(request.getMethod());
    if (method == null || method.getParameterTypes().length == 0) {
      return;
    }
    if (request.getParams() == null) {
      throw new JsonParseException("they are missing");
    }
    // Clients leave out parts of their capabilities that LSP calls required and jopt never reads.
    if (!request.getMethod().equals("initialize")) {
      request.setJsonrpc(MessageConstants.JSONRPC_VERSION);
      new ReflectiveMessageValidator().consume(request);
    }
  }

  private void reject(JsonObject message, String reason) {
    if (isAnswer(message)) {
      return;
    }
    String text = "bad parameters of " + message.get("method").getAsString() + ": " + reason;
    if (message.has("id")) {
      outbox.refuse(id(message), ResponseErrorCode.InvalidParams, text);
    } else {
      endpoint.notify("window/logMessage", new MessageParams(MessageType.Error, text));
    }
  }

  private static String reason(Throwable misfit) {
    Throwable cause =
        misfit instanceof MessageIssueException issues
            ? issues.getIssues().get(0).getCause()
            : misfit.getCause();
    return cause == null
        ? String.valueOf(misfit.getMessage()).lines().findFirst().orElse("")
        : reason(cause);
  }
}
