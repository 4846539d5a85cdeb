package org.jopt.ir.ide.cards;

import java.util.ArrayList;
import java.util.List;

/** How long a list may be in a response that has one for each block, or for each variable. */
public record ListLimit(int entries) {
  private static final int ENTRIES_IN_ALL = 500_000;
  private static final int SHORTEST = 16;

  public static ListLimit forRows(int rows) {
    return new ListLimit(Math.max(SHORTEST, ENTRIES_IN_ALL / Math.max(1, rows)));
  }

  /** If there are too many, the last entry counts the rest. */
  public List<String> names(List<?> items) {
    if (items.size() <= entries) {
      return Card.texts(items);
    }
    List<String> names = new ArrayList<>(Card.texts(items.subList(0, entries - 1)));
    names.add("+" + (items.size() - names.size()) + " more");
    return names;
  }
}
