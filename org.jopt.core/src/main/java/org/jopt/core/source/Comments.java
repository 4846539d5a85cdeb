package org.jopt.core.source;

import java.util.ArrayList;
import java.util.List;

/**
 * The comments that belong to a line, exactly as they were typed.
 *
 * @param above the comment lines and blank lines before it
 * @param trailing what follows the code on the line itself, white space included
 */
public record Comments(List<String> above, String trailing) {
  public static final Comments NONE = new Comments(List.of(), "");

  public Comments {
    above = List.copyOf(above);
  }

  /** The comment in a line that has no code, without the white space around it; or nothing. */
  public static String textOf(String typed) {
    int start = typed.indexOf("//");
    return start < 0 ? "" : typed.substring(start).stripTrailing();
  }

  public boolean isEmpty() {
    return above.isEmpty() && trailing.isEmpty();
  }

  /** What describes the line itself: its trailing comment and the lines that touch it. */
  public Comments attached() {
    return new Comments(above.subList(attachedStart(), above.size()), trailing);
  }

  /** What stays behind when the line moves: everything down to the last blank line. */
  public Comments detached() {
    return new Comments(above.subList(0, attachedStart()), "");
  }

  /** These comments, below those of a line that was removed. */
  public Comments below(Comments orphaned, String indent) {
    List<String> lines = new ArrayList<>(orphaned.above);
    if (!orphaned.trailing.isBlank()) {
      lines.add(indent + orphaned.trailing.stripLeading());
    }
    lines.addAll(above);
    return new Comments(lines, trailing);
  }

  /** Each comment on a line of its own, without the blank lines. */
  public List<String> asLines(String indent) {
    return NONE.below(this, indent).above.stream().filter(line -> !line.isBlank()).toList();
  }

  private int attachedStart() {
    int start = above.size();
    while (start > 0 && !above.get(start - 1).isBlank()) {
      start--;
    }
    return start;
  }
}
