package org.jopt.core.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.support.IntList;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and every block that reaches one of its back edges. */
public final class Loop {
  private final int header;
  private final int[] latches;

  // Filled in by Loops.
  @Nullable Loop parent;
  final List<Loop> children = new ArrayList<>();
  final IntList ownBlocks = new IntList();

  /** An ancestor, chosen as in a skew-binary list, so that a search upward takes few steps. */
  Loop leap = this;

  int depth;
  int height;
  int position;
  int subtreeSize = 1;

  Loop(int header, int[] latches) {
    this.header = header;
    this.latches = latches;
  }

  public int header() {
    return header;
  }

  /** The blocks with an edge back to the header. */
  public int[] latches() {
    return latches;
  }

  public @Nullable Loop parent() {
    return parent;
  }

  /** One for an outermost loop. */
  public int depth() {
    return depth;
  }

  /** Zero for an innermost loop. Loops of one height share no block. */
  public int height() {
    return height;
  }

  /**
   * Its place in a list of all loops where those inside it follow it, up to {@link #endPosition}.
   */
  public int position() {
    return position;
  }

  public int endPosition() {
    return position + subtreeSize;
  }

  /** The outermost of this loop and those around it that does not enclose the other, if any. */
  public @Nullable Loop outermostWithout(@Nullable Loop other) {
    if (encloses(other)) {
      return null;
    }
    Loop loop = this;
    while (loop.parent != null && !loop.parent.encloses(other)) {
      loop = loop.leap.encloses(other) ? loop.parent : loop.leap;
    }
    return loop;
  }

  /** The loop directly inside this one that encloses an inner one. */
  public Loop childAround(Loop inner) {
    Loop loop = inner;
    while (loop.parent != null && loop.parent != this) {
      loop = loop.leap.depth > depth ? loop.leap : loop.parent;
    }
    return loop;
  }

  /** Whether the other loop is this one or lies inside it. */
  public boolean encloses(@Nullable Loop other) {
    return other != null && other.position >= position && other.position < position + subtreeSize;
  }
}
