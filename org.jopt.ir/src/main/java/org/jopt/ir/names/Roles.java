package org.jopt.ir.names;

import java.util.List;
import java.util.Optional;
import org.jopt.core.source.Excerpt;
import org.jopt.ir.parse.Splitter;
import org.jopt.ir.parse.Token;
import org.jspecify.annotations.Nullable;

/** Tells the role of each word in the lines of one excerpt. */
public final class Roles {
  private final Excerpt excerpt;
  private final int header;
  private final @Nullable String className;

  public Roles(Excerpt excerpt) {
    this.excerpt = excerpt;
    int first = 0;
    while (first < excerpt.lines().size() && !Splitter.isCode(excerpt.lines().get(first))) {
      first++;
    }
    header = first;
    className =
        first == excerpt.lines().size() ? null : className(Token.of(excerpt.lines().get(first)));
  }

  private static @Nullable String className(List<Token> header) {
    List<Token> rest =
        header.stream().dropWhile(token -> token.is("extern") || token.is("final")).toList();
    boolean isClass = !rest.isEmpty() && (rest.get(0).is("class") || rest.get(0).is("interface"));
    return !isClass ? null : rest.size() > 1 ? Words.bareName(rest.get(1)) : "";
  }

  /** The first line of code, or one past the last line. */
  public int headerLine() {
    return header;
  }

  public boolean isClass() {
    return className != null;
  }

  /** The words of a line of the excerpt, in order. */
  public List<Mention> line(int index) {
    LineRoles line = new LineRoles(excerpt, index);
    if (index > header && className != null) {
      return line.ofMember(className);
    }
    return index == header ? line.ofHeader(isClass()) : line.ofStatement();
  }

  /** The word at a column, or else the one that ends there. */
  public Optional<Mention> at(int index, int column) {
    return line(index).stream()
        .filter(word -> word.touches(column))
        .reduce((earlier, later) -> later);
  }
}
