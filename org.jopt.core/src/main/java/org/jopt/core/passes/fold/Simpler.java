package org.jopt.core.passes.fold;

import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;

/**
 * What a rule makes of an instruction.
 *
 * @param reason a phrase for the remark
 */
record Simpler(Instruction instruction, String reason) {
  static Simpler copy(Instruction old, Value equal, String reason) {
    return new Simpler(old.asCopyOf(equal), reason);
  }

  static Simpler literal(Instruction old, long bits, String reason) {
    return copy(old, Constant.of(old.result().type(), bits), reason);
  }

  /** Another operation of the same type. */
  static Simpler as(Instruction old, Opcode opcode, String reason, Operand... operands) {
    return new Simpler(old.recast(opcode, old.type(), List.of(operands)), reason);
  }
}
