package org.jopt.ir.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.Origin;
import org.jopt.ir.parse.ModelParser.Syntax;
import org.jspecify.annotations.Nullable;

/** Parses the lines of an excerpt, each alone. Not for two threads at once. */
public final class LineParser {
  private final ModelParser parser = new ModelParser();
  private final Map<String, Syntax> earlier;
  private final @Nullable Map<String, Syntax> remembered;

  /** One that keeps no model. */
  public LineParser() {
    this(Map.of(), null);
  }

  private LineParser(Map<String, Syntax> earlier, @Nullable Map<String, Syntax> remembered) {
    this.earlier = earlier;
    this.remembered = remembered;
  }

  /**
   * One for the function that is being typed in. It keeps the models of its lines, and parses none
   * that the parser of the version before has kept.
   */
  public static LineParser after(@Nullable LineParser before) {
    Map<String, Syntax> kept = before == null ? null : before.remembered;
    return kept == null
        ? new LineParser(Map.of(), new HashMap<>())
        : new LineParser(kept, new HashMap<>(2 * kept.size()));
  }

  /** Loads the grammar on another thread, for a caller that has other things to load first. */
  public static void prepare() {
    Thread loader = new Thread(() -> new ModelParser().parseLine("return"), "jopt-grammar");
    loader.setDaemon(true);
    loader.start();
  }

  /** The lines of code among the excerpt's first lines. */
  public List<ParsedLine> parse(Excerpt excerpt, int lineCount) {
    List<ParsedLine> parsed = new ArrayList<>(lineCount);
    int afterCode = 0;
    for (int line = 0; line < lineCount; line++) {
      String text = excerpt.lines().get(line);
      if (Splitter.isCode(text)) {
        Syntax syntax = syntaxOf(text);
        Origin code = new Origin(excerpt, line, syntax.column(), syntax.endColumn());
        parsed.add(
            new ParsedLine(
                syntax.model(),
                code,
                comments(afterCode, code),
                syntax.model() == null ? SyntaxErrors.explain(code, syntax.errorColumn()) : null));
        afterCode = line + 1;
      }
    }
    return parsed;
  }

  private Syntax syntaxOf(String line) {
    Syntax known = earlier.get(line);
    Syntax syntax = known == null ? parser.parseLine(line) : known;
    if (remembered != null) {
      remembered.put(line, syntax);
    }
    return syntax;
  }

  private static Comments comments(int firstLine, Origin code) {
    if (firstLine == code.line() && code.endColumn() == code.lineText().length()) {
      return Comments.NONE;
    }
    return new Comments(
        code.excerpt().lines().subList(firstLine, code.line()),
        code.lineText().substring(code.endColumn()));
  }
}
