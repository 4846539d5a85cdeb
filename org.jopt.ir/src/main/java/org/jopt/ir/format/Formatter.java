package org.jopt.ir.format;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.analysis.Cancellation;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.names.Roles;
import org.jopt.ir.parse.LineParser;
import org.jopt.ir.parse.ParsedLine;
import org.jopt.ir.parse.Splitter;

/** Lays a file out as core's printer does. A line with a syntax error is left as it is. */
public final class Formatter {
  /** The new lines, of which the last is empty, and the errors of those that were left alone. */
  public record Formatted(SourceFile source, List<String> lines, List<Diagnostic> syntaxErrors) {}

  private static final String INDENT = "  ";
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final List<String> lines = new ArrayList<>();
  private final List<Diagnostic> errors = new ArrayList<>();
  private boolean afterBraces;

  private Formatter() {}

  /** The name is only for messages. */
  public static Formatted format(String name, List<String> text) {
    SourceFile source =
        new SourceFile(name, Splitter.split(text).stream().map(Excerpt::new).toList());
    Formatter formatter = new Formatter();
    source.excerpts().forEach(formatter::excerpt);
    formatter.blankLine();
    List<String> lines = formatter.lines.isEmpty() ? new ArrayList<>(List.of("")) : formatter.lines;
    if (text.get(0).startsWith(BYTE_ORDER_MARK) && !lines.get(0).startsWith(BYTE_ORDER_MARK)) {
      lines.set(0, BYTE_ORDER_MARK + lines.get(0));
    }
    return new Formatted(source, lines, formatter.errors);
  }

  private void excerpt(Excerpt excerpt) {
    Cancellation.check();
    List<ParsedLine> code = LineParser.parse(excerpt, excerpt.lines().size());
    if (code.isEmpty()) {
      commentLines("", excerpt.lines());
      return;
    }
    boolean braces = code.get(0).origin().text().endsWith("{");
    if (braces || afterBraces) {
      blankLine();
    }
    afterBraces = braces;
    Roles roles = new Roles(excerpt);
    for (ParsedLine line : code) {
      boolean outdented = line == code.get(0) || line.origin().text().startsWith("^");
      commentLines(outdented ? "" : INDENT, line.comments().above());
      code(outdented || line.isClosingBrace() ? "" : INDENT, line, roles);
    }
  }

  private void code(String indent, ParsedLine line, Roles roles) {
    Diagnostic error = line.error();
    if (error != null) {
      errors.add(error);
      lines.add(line.origin().lineText());
      return;
    }
    String comment = Comments.textOf(line.comments().trailing());
    String code = Spacing.join(line.tokens(), roles.line(line.origin().line()));
    lines.add(indent + code + (comment.isEmpty() ? "" : " " + comment));
  }

  private void commentLines(String indent, List<String> typed) {
    for (String each : typed) {
      String comment = Comments.textOf(each);
      if (comment.isEmpty()) {
        blankLine();
      } else {
        lines.add(indent + comment);
      }
    }
  }

  private void blankLine() {
    if (!lines.isEmpty() && !lines.get(lines.size() - 1).isEmpty()) {
      lines.add("");
    }
  }
}
