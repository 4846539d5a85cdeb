package org.jopt.core.support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sparse bit set. It keeps only the groups of 32 ids that have a member, so it is small both for
 * a few ids that lie far apart and for thousands that lie together.
 */
public final class IdSet {
  public static final int GROUP = Integer.SIZE;
  private static final long[] EMPTY = {};
  private static final int[] NO_IDS = {};

  /** Rising. Each has a group's number in its upper half and its members, never none, below. */
  private long[] words = EMPTY;

  private int count;

  private int find(int group) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (groupAt(middle) < group) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int groupAt(int index) {
    return (int) (words[index] >>> GROUP);
  }

  private int members(int group) {
    int index = find(group);
    return index < count && groupAt(index) == group ? (int) words[index] : 0;
  }

  /** Adds the ids of a group that the mask has, and gives the mask of those that are new. */
  public int add(int group, int mask) {
    int last = count == 0 ? -1 : groupAt(count - 1);
    int index = last < group ? count : last == group ? count - 1 : find(group);
    if (index < count && groupAt(index) == group) {
      int added = mask & ~(int) words[index];
      words[index] |= Integer.toUnsignedLong(mask);
      return added;
    } else if (mask != 0) {
      if (count == words.length) {
        words = Arrays.copyOf(words, 2 * count + 2);
      }
      System.arraycopy(words, index, words, index + 1, count - index);
      words[index] = ((long) group << GROUP) | Integer.toUnsignedLong(mask);
      count++;
    }
    return mask;
  }

  public void add(int id) {
    add(id / GROUP, 1 << id);
  }

  public void addAll(IdSet other) {
    for (int i = 0; i < other.count; i++) {
      add(other.groupAt(i), (int) other.words[i]);
    }
  }

  public void remove(int id) {
    int index = find(id / GROUP);
    if (index < count && groupAt(index) == id / GROUP) {
      words[index] &= ~Integer.toUnsignedLong(1 << id);
      if ((int) words[index] == 0) {
        System.arraycopy(words, index + 1, words, index, --count - index);
      }
    }
  }

  public void clear() {
    count = 0;
  }

  public boolean contains(int id) {
    return (members(id / GROUP) & (1 << id)) != 0;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  public IdSet copy() {
    IdSet copy = new IdSet();
    copy.words = Arrays.copyOf(words, count + 2);
    copy.count = count;
    return copy;
  }

  /** A new set of the members that the other has too. */
  public IdSet within(IdSet other) {
    return masked(other, 0);
  }

  /** A new set of the members that the other lacks. */
  public IdSet without(IdSet other) {
    return masked(other, -1);
  }

  private IdSet masked(IdSet other, int flipped) {
    IdSet kept = new IdSet();
    for (int i = 0; i < count; i++) {
      // Sets that are compared are mostly alike.
      long word = words[i];
      boolean isSame = i < other.count && other.words[i] == word;
      int members = (int) word & ((isSame ? (int) word : other.members(groupAt(i))) ^ flipped);
      if (members != 0) {
        kept.add(groupAt(i), members);
      }
    }
    return kept;
  }

  /** The number of members, counted no further than the limit. */
  public int size(int limit) {
    int size = 0;
    for (int i = 0; i < count && size < limit; i++) {
      size += Integer.bitCount((int) words[i]);
    }
    return Math.min(size, limit);
  }

  /** The lowest members, at most so many. */
  public int[] first(int limit) {
    int[] ids = count == 0 ? NO_IDS : new int[size(limit)];
    for (int i = 0, done = 0; done < ids.length; i++) {
      for (int rest = (int) words[i]; rest != 0 && done < ids.length; rest &= rest - 1) {
        ids[done++] = groupAt(i) * GROUP + Integer.numberOfTrailingZeros(rest);
      }
    }
    return ids;
  }

  /** Rising. */
  public int[] toArray() {
    return first(Integer.MAX_VALUE);
  }

  /** A new list of the members, out of all values by id. */
  public <T> List<T> among(List<T> values) {
    int[] ids = toArray();
    List<T> members = new ArrayList<>(ids.length);
    for (int id : ids) {
      members.add(values.get(id));
    }
    return members;
  }
}
