package org.jopt.ir.ui.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.lsp4j.Position;

/** A word of a line, told by its look and place alone, so that colours need no server. */
public record Token(int start, String text, Colour colour) {
  private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"?";
  private static final String PART = "[\\p{L}\\p{M}\\w$.]";
  private static final Pattern WORD =
      Pattern.compile(
          String.join(
              "|",
              "//.*",
              "<(?:" + QUOTED + ":)?\\d+(?::\\d+)?>",
              "[%^@]?" + QUOTED,
              "'(?:[^'\\\\]++|\\\\.)*+'?",
              "-?\\.?\\d(?:[eEpP][-+]|" + PART + ")*+",
              "[%^@]" + PART + "*+",
              "[\\p{L}_$]" + PART + "*+"));
  private static final Pattern BEFORE_OPCODE =
      Pattern.compile("\\s*+((%|(private\\s+)?const\\s).*=\\s*+)?");
  private static final Set<String> KEYWORDS =
      Set.of(
          ("extern private threadlocal func data readonly const class interface final extends"
                  + " implements for arrays to unwind align byval zero hidden protected"
                  + " interposable")
              .split(" "));
  private static final Set<String> LITERALS =
      Set.of("true", "false", "null", "undef", "inf", "nan");

  public static List<Token> in(String line) {
    List<Token> tokens = new ArrayList<>();
    boolean seenWord = false;
    Matcher word = WORD.matcher(line);
    while (word.find()) {
      Colour colour = byLook(word.group());
      if (colour == Colour.TYPE && line.startsWith(":", word.end())) {
        colour = Colour.TEXT;
      } else if (colour == Colour.TYPE) {
        boolean opcode = !seenWord && BEFORE_OPCODE.matcher(line).region(0, word.start()).matches();
        colour = opcode || KEYWORDS.contains(word.group()) ? Colour.KEYWORD : colour;
        seenWord |= !word.group().matches("private|const");
      }
      tokens.add(new Token(word.start(), word.group(), colour));
    }
    return tokens;
  }

  private static Colour byLook(String word) {
    return switch (word.charAt(0)) {
      case '/', '<' -> Colour.COMMENT;
      case '%' -> Colour.VARIABLE;
      case '^' -> Colour.LABEL;
      case '@' -> Colour.SYMBOL;
      case '"', '\'' -> Colour.STRING;
      case '-', '.', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> Colour.LITERAL;
      default -> LITERALS.contains(word) ? Colour.LITERAL : Colour.TYPE;
    };
  }

  /** The token that touches this offset, with its start counted from the start of the document. */
  public static Optional<Token> at(IDocument text, int offset) {
    Position at = Positions.at(text, offset);
    int column = at.getCharacter();
    return in(Positions.lineText(text, at.getLine())).stream()
        .filter(token -> token.start <= column && column <= token.end())
        .reduce((left, right) -> right)
        .map(token -> new Token(offset - column + token.start, token.text, token.colour));
  }

  public int end() {
    return start + text.length();
  }

  public IRegion region() {
    return new Region(start, text.length());
  }

  public boolean isName() {
    return colour != Colour.COMMENT && colour != Colour.LITERAL && colour != Colour.KEYWORD;
  }
}
