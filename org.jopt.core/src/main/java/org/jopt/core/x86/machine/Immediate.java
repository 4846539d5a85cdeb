package org.jopt.core.x86.machine;

import org.jspecify.annotations.Nullable;

/** Constant bits. As an operand of anything but a move they must fit in 32, with their sign. */
public record Immediate(long bits) implements MachineOperand, Recipe, Datum {
  public static boolean fits(long bits) {
    return bits == (int) bits;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Immediate number && number.bits == bits;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bits);
  }

  @Override
  public String toString() {
    return Long.toString(bits);
  }
}
