package org.jopt.core.print;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.source.Comments;

/** Lines in the standard layout: one space before a comment, and never two blank lines in a row. */
public final class Page {
  public static final String INDENT = "  ";

  private final List<String> lines = new ArrayList<>();

  /** A line of code, below the comments above it and with its trailing one. */
  public void add(String indent, String code, Comments comments) {
    addComments(indent, comments.above());
    String trailing = Comments.textOf(comments.trailing());
    lines.add(indent + code + (trailing.isEmpty() ? "" : " " + trailing));
  }

  /** The comments above it still belong to the body. */
  public void addClosingBrace(Comments comments) {
    addComments(INDENT, comments.above());
    add("", "}", new Comments(List.of(), comments.trailing()));
  }

  public void addComments(String indent, List<String> typed) {
    for (String each : typed) {
      String comment = Comments.textOf(each);
      if (comment.isEmpty()) {
        addBlankLine();
      } else {
        lines.add(indent + comment);
      }
    }
  }

  public void addVerbatim(String line) {
    lines.add(line);
  }

  public void addBlankLine() {
    if (!lines.isEmpty() && !lines.get(lines.size() - 1).isEmpty()) {
      lines.add("");
    }
  }

  /** Ends the page with one newline, so that the last of its lines is empty. */
  public List<String> finish() {
    addBlankLine();
    return lines.isEmpty() ? new ArrayList<>(List.of("")) : lines;
  }
}
