package org.jopt.core.x86.select;

import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Bank;
import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.MachineOperand;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.Width;

/** Selects arithmetic, logic and shifts, apart from integer division. */
final class Arithmetic {
  private final Code code;

  Arithmetic(Code code) {
    this.code = code;
  }

  /** An operation whose operands may change places, given the variables that die in it. */
  void commutative(Instruction instruction, List<Variable> dying) {
    Value left = instruction.value(0);
    Value right = instruction.value(1);
    // The left operand is overwritten, so it had better be one that is not needed again.
    boolean swap =
        left instanceof Constant
            || right.equals(instruction.result())
            || (dying.contains(right) && !dying.contains(left));
    binary(instruction, swap ? right : left, swap ? left : right);
  }

  void binary(Instruction instruction, Value left, Value right) {
    Width width = Width.of(instruction.type()).promoted();
    Operation operation =
        width.bank() == Bank.FLOAT
            ? floatOperation(instruction.opcode())
            : integerOperation(instruction.opcode());
    Pseudo result = code.result(instruction);
    if (operation == Operation.MULTIPLY && right instanceof Constant factor) {
      multiply(result, code.register(left), factor.bits(), width);
    } else {
      code.update(operation, width, result, code.register(left), code.operand(right, width));
    }
  }

  private static Operation integerOperation(Opcode opcode) {
    return switch (opcode) {
      case ADD -> Operation.ADD;
      case SUB -> Operation.SUBTRACT;
      case MUL -> Operation.MULTIPLY;
      case AND -> Operation.AND;
      case OR -> Operation.OR;
      case XOR -> Operation.XOR;
      case SHL -> Operation.SHIFT_LEFT;
      case SHR -> Operation.SHIFT_RIGHT;
      case USHR -> Operation.SHIFT_RIGHT_UNSIGNED;
      case ROTL -> Operation.ROTATE_LEFT;
      default -> throw new IllegalArgumentException(opcode + " is not integer arithmetic");
    };
  }

  private static Operation floatOperation(Opcode opcode) {
    return switch (opcode) {
      case ADD -> Operation.FLOAT_ADD;
      case SUB -> Operation.FLOAT_SUBTRACT;
      case MUL -> Operation.FLOAT_MULTIPLY;
      case DIV -> Operation.FLOAT_DIVIDE;
      default -> throw new IllegalArgumentException(opcode + " is not float arithmetic");
    };
  }

  Pseudo multiply(Pseudo result, Pseudo value, long factor, Width width) {
    if (Long.bitCount(factor) == 1) {
      Immediate count = new Immediate(Long.numberOfTrailingZeros(factor));
      code.update(Operation.SHIFT_LEFT, width, result, value, count);
    } else if (Immediate.fits(factor)) {
      code.add(
          Operation.MULTIPLY_BY_IMMEDIATE,
          Access.write(result, width),
          Access.readAnywhere(value, width),
          new Immediate(factor));
    } else {
      code.update(Operation.MULTIPLY, width, result, value, new MachineOperand.Pooled(factor));
    }
    return result;
  }

  void negate(Instruction instruction) {
    Width width = Width.of(instruction.type()).promoted();
    Pseudo value = code.register(instruction.value(0));
    if (width.bank() == Bank.INTEGER) {
      code.update(Operation.NEGATE, width, code.result(instruction), value);
    } else {
      long signBit = 1L << (Byte.SIZE * instruction.type().size() - 1);
      Access sign = Access.read(code.assign(code.temporary(Bank.FLOAT), signBit), width);
      code.update(Operation.FLOAT_XOR, width, code.result(instruction), value, sign);
    }
  }

  void squareRoot(Instruction instruction) {
    Width width = Width.of(instruction.type());
    Access value = Access.readAnywhere(code.register(instruction.value(0)), width);
    code.add(Operation.SQUARE_ROOT, Access.write(code.result(instruction), width), value);
  }

  void not(Instruction instruction) {
    Width width = Width.of(instruction.type()).promoted();
    Pseudo value = code.register(instruction.value(0));
    if (instruction.type() == Scalar.BOOL) {
      code.update(Operation.XOR, width, code.result(instruction), value, new Immediate(1));
    } else {
      code.update(Operation.NOT, width, code.result(instruction), value);
    }
  }

  /** Shifts at the type's own width, so that no stale bit comes in from above. */
  void shift(Instruction instruction) {
    Width width = Width.of(instruction.type());
    int mask = Byte.SIZE * instruction.type().size() - 1;
    Pseudo value = code.register(instruction.value(0));
    MachineOperand count;
    if (instruction.value(1) instanceof Constant constant) {
      count = new Immediate(constant.bits() & mask);
    } else {
      Pseudo places = code.register(instruction.value(1));
      if (width.isNarrow()) {
        // The processor takes the count of an 8- or 16-bit shift modulo 32.
        places =
            code.update(Operation.AND, Width.LONG, code.temporary(), places, new Immediate(mask));
      }
      count = Access.read(places, Width.BYTE).in(Register.RCX);
    }
    code.update(
        integerOperation(instruction.opcode()), width, code.result(instruction), value, count);
  }
}
