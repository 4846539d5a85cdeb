package org.jopt.ir.ui.support;

import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Between Eclipse's offsets and LSP's lines and characters. What is out of range is clamped. */
public final class Positions {
  private Positions() {}

  public static Position at(IDocument text, int offset) {
    try {
      int inside = Math.max(0, Math.min(offset, text.getLength()));
      int line = text.getLineOfOffset(inside);
      return new Position(line, inside - text.getLineOffset(line));
    } catch (BadLocationException shrankMeanwhile) {
      return new Position(0, 0);
    }
  }

  public static Range range(IDocument text, int offset, int length) {
    return new Range(at(text, offset), at(text, offset + length));
  }

  public static int offset(IDocument text, Position position) {
    IRegion line = line(text, position.getLine());
    return line.getOffset() + Math.min(position.getCharacter(), line.getLength());
  }

  public static IRegion region(IDocument text, Range range) {
    int start = offset(text, range.getStart());
    return new Region(start, Math.max(0, offset(text, range.getEnd()) - start));
  }

  /** Without its delimiter. */
  public static IRegion line(IDocument text, int line) {
    try {
      return text.getLineInformation(line);
    } catch (BadLocationException pastTheEnd) {
      return new Region(text.getLength(), 0);
    }
  }

  public static String lineText(IDocument text, int line) {
    return text(text, line(text, line));
  }

  public static String text(IDocument text, IRegion region) {
    try {
      return text.get(region.getOffset(), region.getLength());
    } catch (BadLocationException shrankMeanwhile) {
      return "";
    }
  }

  public static boolean hasLine(Range range, int line) {
    return range.getStart().getLine() <= line && line <= range.getEnd().getLine();
  }
}
