package org.jopt.ir.ide.lsp;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextEdit;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.format.Formatter;
import org.jopt.ir.ide.actions.LineEdit;
import org.jopt.ir.ide.files.TextFiles;
import org.jopt.ir.parse.Splitter;

/**
 * One version of an open document's text.
 *
 * @param newline what edits should end their lines with
 * @param editedLine where the last change began; -1 if the whole text was sent
 * @param size in characters, with one for each line's end
 */
record Text(int version, List<String> lines, String newline, int editedLine, long size) {

  static Text of(int version, String text) {
    List<String> lines = SourceFile.splitLines(text);
    return new Text(version, lines, TextFiles.newlineIn(text, "\n"), -1, size(lines));
  }

  private static long size(List<String> lines) {
    return lines.stream().mapToLong(line -> line.length() + 1).sum();
  }

  Text with(int newVersion, TextDocumentContentChangeEvent change) {
    if (change.getRange() == null) {
      return of(newVersion, change.getText());
    }
    Position start = clamp(change.getRange().getStart());
    Position end = clamp(change.getRange().getEnd());
    String replacement =
        lines.get(start.getLine()).substring(0, start.getCharacter())
            + change.getText()
            + lines.get(end.getLine()).substring(end.getCharacter());
    List<String> changed = new ArrayList<>(lines);
    List<String> replaced = changed.subList(start.getLine(), end.getLine() + 1);
    long rest = size - size(replaced);
    replaced.clear();
    replaced.addAll(SourceFile.splitLines(replacement));
    return new Text(
        newVersion,
        changed,
        TextFiles.newlineIn(change.getText(), newline),
        start.getLine(),
        rest + size(replaced));
  }

  TextEdit edit(LineEdit edit) {
    String text = edit.lines().stream().map(line -> line + newline).collect(Collectors.joining());
    // The last line has no newline for the new lines to start after.
    String start = edit.firstLine() == lines.size() ? newline : "";
    return new TextEdit(
        new Range(clamp(new Position(edit.firstLine(), 0)), clamp(new Position(edit.endLine(), 0))),
        start + text);
  }

  /** A selection of whole lines ends at the start of the next one. */
  static int lastLine(Range range) {
    int end = range.getEnd().getLine() - (range.getEnd().getCharacter() == 0 ? 1 : 0);
    return Math.max(range.getStart().getLine(), end);
  }

  /** The formatter's edits that touch these lines. Only white space differs, so it is linear. */
  List<TextEdit> formatting(int firstLine, int lastLine) {
    List<String> wanted = Formatter.format("", lines).lines();
    List<TextEdit> edits = new ArrayList<>();
    for (int old = 0, now = 0; old < lines.size() || now < wanted.size(); ) {
      int oldEnd = endOfStretch(lines, old);
      int nowEnd = endOfStretch(wanted, now);
      if (old <= lastLine
          && oldEnd > firstLine
          && !lines.subList(old, oldEnd).equals(wanted.subList(now, nowEnd))) {
        Range range =
            new Range(
                new Position(old, 0), new Position(oldEnd - 1, lines.get(oldEnd - 1).length()));
        edits.add(new TextEdit(range, String.join(newline, wanted.subList(now, nowEnd))));
      }
      old = oldEnd;
      now = nowEnd;
    }
    return edits;
  }

  /** A line of code with all that follows it before the next; at the start, also all before it. */
  private static int endOfStretch(List<String> text, int start) {
    boolean hasCode = false;
    int end = start;
    while (end < text.size() && !(hasCode && Splitter.isCode(text.get(end)))) {
      hasCode |= Splitter.isCode(text.get(end++));
    }
    return end;
  }

  /** The protocol reads a position past the end of a line, or of the text, as that end. */
  private Position clamp(Position position) {
    int line = Math.min(position.getLine(), lines.size() - 1);
    int length = lines.get(line).length();
    return new Position(
        line, line < position.getLine() ? length : Math.min(position.getCharacter(), length));
  }
}
