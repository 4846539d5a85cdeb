package org.jopt.core.x86.machine;

import org.jspecify.annotations.Nullable;

/** Memory at an offset from rbp: below it in the frame, above it among the caller's arguments. */
public record StackSlot(int offset) implements Location {
  public static final int SIZE = 8;

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StackSlot slot && slot.offset == offset;
  }

  @Override
  public int hashCode() {
    return offset;
  }

  @Override
  public String toString() {
    return "[rbp" + (offset < 0 ? "" : "+") + offset + "]";
  }
}
