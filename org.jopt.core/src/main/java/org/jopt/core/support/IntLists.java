package org.jopt.core.support;

import java.util.Arrays;

/** Many short, growing lists of ints in three arrays, where an object for each would cost more. */
public final class IntLists {
  private static final int[] EMPTY = {};

  // Cell zero stands for the end of a list.
  private final int[] lastCells;
  private int[] items;
  private int[] earlierCells;
  private int cells = 1;

  public IntLists(int count) {
    lastCells = new int[count];
    items = new int[count + 1];
    earlierCells = new int[count + 1];
  }

  /** Adds the item unless it is the list's last already. */
  public void addOnce(int list, int item) {
    if (endsWith(list, item)) {
      return;
    }
    if (cells == items.length) {
      items = Arrays.copyOf(items, 2 * cells);
      earlierCells = Arrays.copyOf(earlierCells, 2 * cells);
    }
    items[cells] = item;
    earlierCells[cells] = lastCells[list];
    lastCells[list] = cells++;
  }

  public boolean endsWith(int list, int item) {
    return lastCells[list] != 0 && items[lastCells[list]] == item;
  }

  public int[] toArray(int list) {
    int size = 0;
    for (int cell = lastCells[list]; cell != 0; cell = earlierCells[cell]) {
      size++;
    }
    int[] array = size == 0 ? EMPTY : new int[size];
    for (int cell = lastCells[list]; cell != 0; cell = earlierCells[cell]) {
      array[--size] = items[cell];
    }
    return array;
  }

  public int[][] toArrays() {
    int[][] arrays = new int[lastCells.length][];
    for (int list = 0; list < arrays.length; list++) {
      arrays[list] = toArray(list);
    }
    return arrays;
  }
}
