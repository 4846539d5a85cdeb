package org.jopt.ir.ide.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.Map;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Reads the parts of messages that the protocol leaves untyped. */
final class Json {
  static final Gson GSON = new MessageJsonHandler(Map.of()).getGson();

  private Json() {}

  /** What lies at a dotted path, or JSON's null. */
  static JsonElement at(JsonElement root, String path) {
    JsonElement found = root;
    for (String key : path.split("\\.")) {
      found =
          found instanceof JsonObject object && object.has(key)
              ? object.get(key)
              : JsonNull.INSTANCE;
    }
    return found;
  }

  /** Reads back the data that the server gave an item, which a client may have spoilt. */
  static <T> T read(Object data, Class<T> kind) {
    T read;
    try {
      read = GSON.fromJson(GSON.toJsonTree(data), kind);
    } catch (RuntimeException misfit) {
      read = null;
    }
    if (read == null) {
      throw Worker.error(ResponseErrorCode.InvalidParams, "the server did not give out " + data);
    }
    return read;
  }
}
