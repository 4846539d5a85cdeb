package org.jopt.core.llvm;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;

/** Cuts a run of lines into statements, and those into tokens. */
final class LlvmLexer {
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\p{XDigit}{2}|\\\\)");

  /** Starts a name that the linker is to see exactly as it is, as it sees all names on Linux. */
  private static final String VERBATIM = "\1";

  private static final String[] ASCII =
      IntStream.range(0, 128).mapToObj(Character::toString).toArray(String[]::new);

  private final Excerpt excerpt;
  private final int end;
  private int line;
  private String text = "";
  private int at;

  LlvmLexer(Excerpt excerpt, int firstLine, int end) {
    this.excerpt = excerpt;
    this.line = firstLine;
    this.end = end;
  }

  boolean atEnd() {
    return line >= end;
  }

  /** The one that comes next. */
  int line() {
    return line;
  }

  void skipLine() {
    line++;
  }

  boolean startsWith(String word) {
    text = excerpt.lines().get(line);
    at = 0;
    skipSpace();
    return text.startsWith(word, at);
  }

  private void skipSpace() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
  }

  private static boolean isSpace(char c) {
    return c == ' '
        || c == '\uFEFF'
        || c == '\u00A0'
        || ((c < ' ' || c > '~') && Character.isWhitespace(c));
  }

  /** The tokens of the next line, and of more while a bracket is open, as in a switch. */
  List<LlvmToken> statement() {
    List<LlvmToken> tokens = new ArrayList<>(16);
    int open = 0;
    do {
      text = excerpt.lines().get(line);
      at = 0;
      for (skipSpace(); at < text.length() && text.charAt(at) != ';'; skipSpace()) {
        char first = text.charAt(at);
        open += first == '[' || first == '(' ? 1 : first == ']' || first == ')' ? -1 : 0;
        tokens.add(next(first));
      }
      line++;
    } while (open > 0 && !atEnd());
    if (open > 0) {
      throw new InputException(new Line(tokens).origin(), "a bracket on this line is never closed");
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
      default ->
          token(
              LlvmToken.Kind.PUNCTUATION,
              first < ASCII.length ? ASCII[first] : text.substring(start, at),
              start);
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
    return (c >= 'a' && c <= 'z')
        || (c >= '0' && c <= '9')
        || (c >= 'A' && c <= 'Z')
        || c == '.'
        || c == '_'
        || c == '-'
        || c == '+'
        || c == '$'
        || c == '#';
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
