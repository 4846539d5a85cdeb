package org.jopt.ir.format;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.analysis.Cancellation;
import org.jopt.core.print.Page;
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

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final LineParser parser = new LineParser();
  private final Page page = new Page();
  private final List<Diagnostic> errors = new ArrayList<>();
  private boolean afterBraces;

  private Formatter() {}

  /** The name is only for messages. */
  public static Formatted format(String name, List<String> text) {
    SourceFile source =
        new SourceFile(name, Splitter.split(text).stream().map(Excerpt::new).toList());
    Formatter formatter = new Formatter();
    source.excerpts().forEach(formatter::excerpt);
    List<String> lines = formatter.page.finish();
    if (text.get(0).startsWith(BYTE_ORDER_MARK) && !lines.get(0).startsWith(BYTE_ORDER_MARK)) {
      lines.set(0, BYTE_ORDER_MARK + lines.get(0));
    }
    return new Formatted(source, lines, formatter.errors);
  }

  private void excerpt(Excerpt excerpt) {
    Cancellation.check();
    List<ParsedLine> code = parser.parse(excerpt, excerpt.lines().size());
    if (code.isEmpty()) {
      page.addComments("", excerpt.lines());
      return;
    }
    boolean braces = code.get(0).origin().text().endsWith("{");
    if (braces || afterBraces) {
      page.addBlankLine();
    }
    afterBraces = braces;
    Roles roles = new Roles(excerpt);
    for (ParsedLine line : code) {
      add(
          line,
          line == code.get(0) || line.origin().text().startsWith("^") ? "" : Page.INDENT,
          roles);
    }
  }

  private void add(ParsedLine line, String indent, Roles roles) {
    Diagnostic error = line.error();
    if (error != null) {
      errors.add(error);
      page.addComments(indent, line.comments().above());
      page.addVerbatim(line.origin().lineText());
    } else if (line.isClosingBrace()) {
      page.addClosingBrace(line.comments());
    } else {
      page.add(
          indent, Spacing.join(line.tokens(), roles.line(line.origin().line())), line.comments());
    }
  }
}
