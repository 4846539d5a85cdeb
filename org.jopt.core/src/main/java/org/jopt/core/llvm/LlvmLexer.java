package org.jopt.core.llvm;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;

/** Cuts one line into tokens. */
final class LlvmLexer {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2}|\\\\)");

  /** Starts a name that the linker is to see exactly as it is, as it sees all names on Linux. */
  private static final String VERBATIM = "\1";

  private final Excerpt excerpt;
  private final int line;
  private final String text;
  private int at;

  private LlvmLexer(Excerpt excerpt, int line) {
    this.excerpt = excerpt;
    this.line = line;
    this.text = excerpt.lines().get(line);
  }

  static List<LlvmToken> tokens(Excerpt excerpt, int line) {
    return new LlvmLexer(excerpt, line).all();
  }

  private List<LlvmToken> all() {
    List<LlvmToken> tokens = new ArrayList<>();
    while (at < text.length() && text.charAt(at) != ';') {
      char first = text.charAt(at);
      if (Character.isWhitespace(first) || first == '\uFEFF' || first == '\u00A0') {
        at++;
      } else {
        tokens.add(next(first));
      }
    }
    return tokens;
  }

  private LlvmToken next(char first) {
    int start = at;
    if (first == '"') {
      return token(LlvmToken.Kind.STRING, quoted(), start);
    }
    if (isWordPart(first)) {
      return token(LlvmToken.Kind.WORD, word(), start);
    }
    at += Character.charCount(text.codePointAt(at));
    return switch (first) {
      case '%' -> token(LlvmToken.Kind.LOCAL, name(), start);
      case '@' -> token(LlvmToken.Kind.GLOBAL, name(), start);
      case '!' -> token(LlvmToken.Kind.METADATA, word(), start);
      default -> token(LlvmToken.Kind.PUNCTUATION, text.substring(start, at), start);
    };
  }

  private LlvmToken token(LlvmToken.Kind kind, String content, int start) {
    return new LlvmToken(kind, content, new Origin(excerpt, line, start, at));
  }

  private String name() {
    String name = text.startsWith("\"", at) ? utf8(quoted()) : word();
    return name.startsWith(VERBATIM) ? name.substring(1) : name;
  }

  private String word() {
    int start = at;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    return text.substring(start, at);
  }

  private static boolean isWordPart(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || "-+$._#".indexOf(c) >= 0);
  }

  private String quoted() {
    int end = text.indexOf('"', at + 1);
    if (end < 0) {
      throw new InputException(
          new Origin(excerpt, line, at, text.length()), "this quote is never closed");
    }
    String body = text.substring(at + 1, end);
    at = end + 1;
    return bytes(body);
  }

  /** What stands between quotes, as one byte in each char. */
  static String bytes(String body) {
    String raw = new String(body.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    return ESCAPE
        .matcher(raw)
        .replaceAll(
            escape -> {
              String code = escape.group(1);
              char meant = code.length() == 1 ? '\\' : (char) Integer.parseInt(code, 16);
              return Matcher.quoteReplacement(String.valueOf(meant));
            });
  }

  static String utf8(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }
}
