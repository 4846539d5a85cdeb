package org.jopt.core.passes.fold;

import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.semantics.Arithmetic;
import org.jspecify.annotations.Nullable;

/**
 * An integer operation on a value and a literal, in one spelling: a subtraction is an addition, the
 * literal stands last, and a shift's count is less than the width.
 */
public record LiteralOperation(Opcode opcode, Value value, long bits) {
  public static @Nullable LiteralOperation of(@Nullable Instruction operation) {
    if (operation == null || operation.values().size() != 2 || !operation.type().isInteger()) {
      return null;
    }
    Opcode opcode = operation.opcode();
    int last = opcode.isCommutative() && operation.values().get(0) instanceof Constant ? 0 : 1;
    if (!(operation.values().get(last) instanceof Constant literal)) {
      return null;
    }
    Value value = operation.values().get(1 - last);
    return switch (opcode) {
      case ADD, MUL, AND, OR, XOR -> new LiteralOperation(opcode, value, literal.bits());
      case SUB -> new LiteralOperation(Opcode.ADD, value, -literal.bits());
      case SHL, SHR, USHR ->
          new LiteralOperation(
              opcode, value, Arithmetic.shiftCount((Scalar) operation.type(), literal.bits()));
      default -> null;
    };
  }
}
