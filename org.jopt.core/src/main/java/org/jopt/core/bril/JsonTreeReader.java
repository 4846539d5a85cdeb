package org.jopt.core.bril;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/** Reads strict JSON into a tree with origins. */
final class JsonTreeReader {
  private static final int DEEPEST = 255;

  private final InputText input;
  private final com.fasterxml.jackson.core.JsonParser parser;

  private JsonTreeReader(InputText input) throws IOException {
    this.input = input;
    parser =
        new JsonFactory().createParser(input.text().replaceFirst("^\uFEFF", " ").toCharArray());
  }

  /** Throws an {@link InputException} where the text stops being JSON. */
  static JsonValue read(InputText input) {
    try {
      JsonTreeReader tree = new JsonTreeReader(input);
      JsonValue value = tree.value(tree.parser.nextToken(), 1);
      if (tree.parser.nextToken() != null) {
        throw new InputException(tree.token(), "this is not valid JSON: more follows the value");
      }
      return value;
    } catch (JsonProcessingException malformed) {
      throw refusal(input, malformed);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static InputException refusal(InputText input, JsonProcessingException malformed) {
    String words = malformed.getOriginalMessage();
    if (malformed instanceof JsonEOFException || words.startsWith("Unexpected end-of-input")) {
      return endsTooSoon(input);
    }
    // Without the character's code, and the advice to programmers.
    String reason =
        words
            .replaceFirst("^Unexpected character \\(.*?\\)\\): ", "")
            .replaceFirst("(?s)( \\(|: enable|: was exp).*", "");
    int at = malformed.getLocation() == null ? 0 : (int) malformed.getLocation().getCharOffset();
    return new InputException(
        input.origin(at, at + 1),
        "this is not valid JSON: "
            + reason.substring(0, 1).toLowerCase(Locale.ROOT)
            + reason.substring(1));
  }

  private static InputException endsTooSoon(InputText input) {
    return new InputException(input.end(), "this is not valid JSON: the file ends too soon");
  }

  private JsonValue value(@Nullable JsonToken token, int depth) throws IOException {
    if (token == null) {
      throw endsTooSoon(input);
    }
    if (depth > DEEPEST && token.isStructStart()) {
      throw new InputException(token(), "this passes the nesting limit " + DEEPEST);
    }
    return switch (token) {
      case START_OBJECT -> object(start(), depth);
      case START_ARRAY -> array(start(), depth);
      case VALUE_STRING -> text();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonValue.Numeral(parser.getText(), token());
      case VALUE_TRUE, VALUE_FALSE -> new JsonValue.Truth(token == JsonToken.VALUE_TRUE, token());
      default -> new JsonValue.Null(token());
    };
  }

  private JsonValue text() throws IOException {
    String text = parser.getText();
    Origin origin = input.origin(start(), (int) parser.currentLocation().getCharOffset());
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw new InputException(origin, "this string has half of a surrogate pair");
    }
    return new JsonValue.Text(text, origin);
  }

  private JsonValue object(int start, int depth) throws IOException {
    Map<String, JsonValue> members = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      JsonValue value = value(parser.nextToken(), depth + 1);
      if (!(value instanceof JsonValue.Null)) {
        members.put(key, value);
      }
    }
    return new JsonValue.Members(members, input.origin(start, start() + 1), token());
  }

  private JsonValue array(int start, int depth) throws IOException {
    List<JsonValue> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(value(parser.currentToken(), depth + 1));
    }
    return new JsonValue.Elements(elements, input.origin(start, start() + 1));
  }

  private int start() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  private Origin token() throws IOException {
    return input.origin(start(), start() + parser.getTextLength());
  }
}
