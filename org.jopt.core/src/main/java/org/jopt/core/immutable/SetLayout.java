package org.jopt.core.immutable;

import org.jopt.core.ir.Instruction;
import org.jopt.core.symbols.ClosureShape;

/**
 * A set of closures in memory: the captured values, then the closures. A closure is its function's
 * address, followed by the set's if there are several, since a reader cannot know which it holds.
 */
public record SetLayout(ClosureShape shape) {
  /** Where a closure has its set's address, if it {@link #linksBack}. */
  public static final int LINK_OFFSET = Blueprint.CELL;

  public static SetLayout of(Instruction closures) {
    return new SetLayout(ClosureShape.of(closures));
  }

  public boolean linksBack() {
    return shape.closures().size() > 1;
  }

  public int captureOffset(String name) {
    return Blueprint.CELL * shape.captures().indexOf(name);
  }

  public int closureOffset(String name) {
    return closureOffset(shape.closures().indexOf(name));
  }

  public int closureOffset(int index) {
    // Even without captures there is one cell, so that a set differs from its first closure.
    return Blueprint.CELL * Math.max(1, shape.captures().size()) + index * closureBytes();
  }

  public boolean hasClosureAt(long offset) {
    return offset >= closureOffset(0)
        && offset < closureOffset(shape.closures().size())
        && (offset - closureOffset(0)) % closureBytes() == 0;
  }

  private int closureBytes() {
    return linksBack() ? LINK_OFFSET + Blueprint.CELL : Blueprint.CELL;
  }
}
