package org.jopt.core.passes.reduce;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;

/** The instructions that replace one. The last takes over its result and its comments. */
final class Steps {
  private final Function function;
  private final Instruction replaced;
  private final List<Instruction> steps = new ArrayList<>();

  Steps(Function function, Instruction replaced) {
    this.function = function;
    this.replaced = replaced;
  }

  /** An operation of its first operand's type. */
  Value apply(Opcode opcode, Value left, Value right) {
    return convert(opcode, left.type(), left, right);
  }

  Value apply(Opcode opcode, Value left, long right) {
    return apply(opcode, left, Constant.of(left.type(), right));
  }

  Value shift(Opcode opcode, Value value, int count) {
    return count == 0 ? value : apply(opcode, value, count);
  }

  Value negate(Value value) {
    return convert(Opcode.NEG, value.type(), value);
  }

  /** With a shift if that will do. */
  Value multiply(Value value, long factor) {
    long bits = Constant.of(value.type(), factor).unsigned();
    return Long.bitCount(bits) == 1
        ? shift(Opcode.SHL, value, Long.numberOfTrailingZeros(bits))
        : apply(Opcode.MUL, value, factor);
  }

  Value convert(Opcode opcode, Type type, Value... operands) {
    Variable result = function.newVariable(replaced.result().name(), type, replaced.origin());
    steps.add(new Instruction(opcode, type, List.of(result), List.of(operands), replaced.origin()));
    return result;
  }

  List<Instruction> giving(Value result) {
    Instruction last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (last == null || !last.result().equals(result)) {
      steps.add(replaced.asCopyOf(result));
    } else {
      steps.set(steps.size() - 1, replaced.recast(last.opcode(), last.type(), last.operands()));
    }
    return steps;
  }
}
