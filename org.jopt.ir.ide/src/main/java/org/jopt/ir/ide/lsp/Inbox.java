package org.jopt.ir.ide.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageConstants;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the client's messages, and answers malformed ones as JSON-RPC demands. LSP4J alone answers
 * few of them, and leaves the unread rest of a long one to be taken for the next header.
 */
final class Inbox {
  /** It may follow the unread content of a message whose own header was wrong. */
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length:\\s*(\\d{1,9})\\s*$");

  private static final int KEPT_OF_A_LINE = 64;

  private final InputStream input;
  private final MessageJsonHandler json;
  private final RemoteEndpoint endpoint;
  private final Outbox outbox;

  Inbox(InputStream input, MessageJsonHandler json, RemoteEndpoint endpoint, Outbox outbox) {
    this.input = new BufferedInputStream(input);
    this.json = json;
    this.endpoint = endpoint;
    this.outbox = outbox;
  }

  /** Returns when the input ends. */
  void listen() {
    try {
      while (true) {
        int length = readHeader();
        if (length < 0) {
          outbox.refuse(null, ResponseErrorCode.ParseError, "a header needs a Content-Length");
          continue;
        }
        byte[] content = input.readNBytes(length);
        if (content.length < length) {
          return;
        }
        receive(new String(content, UTF_8));
      }
    } catch (IOException closed) {
      // The client is gone, and the caller ends the server.
    }
  }

  /** The length of the content, or -1. */
  private int readHeader() throws IOException {
    String line = endOfLine();
    while (line.isBlank()) {
      line = endOfLine();
    }
    int length = -1;
    for (; !line.isBlank(); line = endOfLine()) {
      Matcher field = LENGTH.matcher(line);
      length = field.find() ? Integer.parseInt(field.group(1)) : length;
    }
    return length;
  }

  private String endOfLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = input.read(); next != '\n'; next = input.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.append((char) next).delete(0, Math.max(0, line.length() - KEPT_OF_A_LINE));
    }
    return line.toString();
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
      } else if (message instanceof NotificationMessage note
          && note.getMethod().startsWith("textDocument/did")) {
        requireComplete(note, note.getParams());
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
    // Clients leave out parts of their capabilities that LSP calls required and jopt never reads.
    if (request.getParams() == null || !request.getMethod().equals("initialize")) {
      requireComplete(request, request.getParams());
    }
  }

  private static void requireComplete(Message message, @Nullable Object params) {
    if (params == null) {
      throw new JsonParseException("they are missing");
    }
    message.setJsonrpc(MessageConstants.JSONRPC_VERSION);
    new ReflectiveMessageValidator().consume(message);
  }

  private void reject(JsonObject message, String reason) {
    if (isAnswer(message)) {
      return;
    }
    String text = "bad parameters of " + message.get("method").getAsString() + ": " + reason;
    if (message.has("id")) {
      outbox.refuse(id(message), ResponseErrorCode.InvalidParams, text);
    } else if (message.get("method").getAsString().equals("textDocument/didChange")
        && message.get("params") instanceof JsonObject params
        && params.get("textDocument") instanceof JsonObject document
        && document.get("uri") instanceof JsonPrimitive uri) {
      abandon(uri.getAsString(), text);
    } else {
      endpoint.notify("window/logMessage", new MessageParams(MessageType.Error, text));
    }
  }

  /** After a lost change, an edit that the server offered would spoil the client's text. */
  private void abandon(String uri, String reason) {
    NotificationMessage close = new NotificationMessage();
    close.setMethod("textDocument/didClose");
    close.setParams(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri)));
    endpoint.consume(close);
    endpoint.notify(
        "window/showMessage",
        new MessageParams(MessageType.Error, reason + "; open the file again"));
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
