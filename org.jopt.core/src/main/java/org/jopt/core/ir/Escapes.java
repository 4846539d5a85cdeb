package org.jopt.core.ir;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;
import org.jopt.core.source.Origin;

/** Decodes quoted text: strings, characters and quoted names. */
public final class Escapes {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u\\{(\\p{XDigit}{1,6})\\}|(.))", Pattern.DOTALL);
  private static final String NAMED = "ntr0\\\"'";
  private static final String MEANINGS = "\n\t\r\0\\\"'";

  private Escapes() {}

  /** A name or character. Here {@code \xE9} is the character U+00E9. */
  public static String decodeText(String quoted, Origin origin) {
    return decode(quoted, origin, UnaryOperator.identity());
  }

  /** A string, as UTF-8. Here {@code \xE9} is one byte. */
  public static Operand.Bytes decodeBytes(String quoted, Origin origin) {
    return new Operand.Bytes(
        decode(
            quoted,
            origin,
            text ->
                new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1)));
  }

  /** The inverse of {@link #decodeBytes}. */
  public static String encode(Operand.Bytes bytes) {
    String text = new String(bytes.toArray(), StandardCharsets.UTF_8);
    if (Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes.toArray())) {
      return Names.quote(text, '"');
    }
    return bytes
        .latin1()
        .chars()
        .mapToObj(c -> c < 0x7F ? Names.escape(c, '"') : "\\x" + Integer.toHexString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static String decode(String quoted, Origin origin, UnaryOperator<String> encoding) {
    if (quoted.length() < 2 || quoted.charAt(quoted.length() - 1) != quoted.charAt(0)) {
      throw new InputException(origin, "this quote is not closed");
    }
    String body = quoted.substring(1, quoted.length() - 1);
    StringBuilder decoded = new StringBuilder();
    Matcher escape = ESCAPE.matcher(body);
    int done = 0;
    while (escape.find()) {
      decoded.append(encoding.apply(body.substring(done, escape.start())));
      if (escape.group(1) != null) {
        decoded.append((char) Integer.parseInt(escape.group(1), 16));
      } else {
        decoded.append(encoding.apply(Character.toString(codePoint(escape, origin))));
      }
      done = escape.end();
    }
    return decoded.append(encoding.apply(body.substring(done))).toString();
  }

  private static int codePoint(Matcher escape, Origin origin) {
    if (escape.group(2) != null) {
      int code = Integer.parseInt(escape.group(2), 16);
      if (!Literals.isChar(code)) {
        throw new InputException(origin, escape.group() + " is not a Unicode scalar value");
      }
      return code;
    }
    int named = NAMED.indexOf(escape.group(3));
    if (named < 0) {
      throw new InputException(
          origin,
          escape.group()
              + " is not an escape; there are \\n \\t \\r \\0 \\\\ \\\" \\' \\xFF and \\u{1F600}");
    }
    return MEANINGS.charAt(named);
  }
}
