package org.jopt.core.passes.promote;

import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Scalar;

/**
 * What one instruction does to some bytes of a slot.
 *
 * @param field what the pointer to them is called, if that may be the name of a field
 */
record SlotAccess(Instruction instruction, boolean writes, long start, long end, String field) {
  /** Whether it is a load or a store, and not a block copy or fill. */
  boolean isScalar() {
    return instruction.type() != Scalar.VOID;
  }
}
