package org.jopt.ir.ide.actions;

import com.github.difflib.DiffUtils;
import java.util.List;

/** Replaces the lines from {@code firstLine} up to, but not including, {@code endLine}. */
public record LineEdit(int firstLine, int endLine, List<String> lines) {
  /** The fewest edits, in order, for old lines that start at line {@code base} of their file. */
  public static List<LineEdit> between(List<String> old, List<String> changed, int base) {
    return DiffUtils.diff(old, changed).getDeltas().stream()
        .map(
            delta -> {
              int first = base + delta.getSource().getPosition();
              return new LineEdit(
                  first, first + delta.getSource().size(), delta.getTarget().getLines());
            })
        .toList();
  }
}
