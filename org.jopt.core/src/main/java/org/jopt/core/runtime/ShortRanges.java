package org.jopt.core.runtime;

import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;

/** The copies and fills that native code does in line, without the C library. */
public final class ShortRanges {
  private static final int LONGEST = 128;

  private ShortRanges() {}

  /** The size of a short {@code memcopy} or {@code memfill} with these last operands; else zero. */
  public static int size(Opcode opcode, Value source, Value count) {
    return count instanceof Constant size
            && size.bits() > 0
            && size.bits() <= LONGEST
            && (opcode == Opcode.MEMCOPY || source instanceof Constant)
        ? (int) size.bits()
        : 0;
  }
}
