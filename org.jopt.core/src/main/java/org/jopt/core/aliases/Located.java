package org.jopt.core.aliases;

import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;

/** An instruction, with the body that it stands in. */
record Located(SurveyedBody body, Instruction instruction) {
  Opcode opcode() {
    return instruction.opcode();
  }
}
