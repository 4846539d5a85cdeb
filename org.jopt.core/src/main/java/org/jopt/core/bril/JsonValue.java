package org.jopt.core.bril;

import java.util.List;
import java.util.Map;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows where it was written. Asking for the wrong kind is an input error. */
sealed interface JsonValue {
  /** The value, or as much of it as lies on its first line. */
  Origin origin();

  /** An object. Members that are {@code null} are left out. */
  record Members(Map<String, JsonValue> members, Origin origin, Origin end) implements JsonValue {
    @Nullable JsonValue optional(String key) {
      return members.get(key);
    }

    JsonValue required(String key, String owner) {
      JsonValue value = members.get(key);
      if (value == null) {
        throw new InputException(origin, owner + " needs the key \"" + key + "\"");
      }
      return value;
    }

    /** A missing list is an empty one. */
    List<JsonValue> list(String key) {
      JsonValue value = members.get(key);
      if (value == null) {
        return List.of();
      }
      if (value instanceof Elements array) {
        return array.elements();
      }
      throw new InputException(value.origin(), "\"" + key + "\" must be a list");
    }
  }

  record Elements(List<JsonValue> elements, Origin origin) implements JsonValue {}

  record Text(String text, Origin origin) implements JsonValue {}

  /** A number, exactly as it was written. */
  record Numeral(String text, Origin origin) implements JsonValue {}

  record Truth(boolean value, Origin origin) implements JsonValue {}

  record Null(Origin origin) implements JsonValue {}

  default Members asObject(String what) {
    if (this instanceof Members object) {
      return object;
    }
    throw new InputException(origin(), what + " must be a JSON object");
  }

  default Syntax.Name asName() {
    if (this instanceof Text string) {
      return new Syntax.Name(string.text(), origin());
    }
    throw new InputException(origin(), "a name must be a JSON string");
  }
}
