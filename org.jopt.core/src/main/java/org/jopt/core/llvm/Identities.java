package org.jopt.core.llvm;

import java.util.EnumSet;
import java.util.Set;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.TypeSet;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Yields;
import org.jopt.core.semantics.Arithmetic;
import org.jspecify.annotations.Nullable;

/** The integer identities that keep general lowerings short. Each gives null if none applies. */
final class Identities {
  private static final Set<Opcode> KEEP_LEFT_OF_ZERO =
      EnumSet.of(
          Opcode.ADD, Opcode.SUB, Opcode.OR, Opcode.XOR, Opcode.SHL, Opcode.SHR, Opcode.USHR);
  private static final Set<Opcode> KEEP_RIGHT_OF_ZERO =
      EnumSet.of(Opcode.ADD, Opcode.OR, Opcode.XOR);
  private static final Set<Opcode> ZERO_ABSORBS = EnumSet.of(Opcode.AND, Opcode.MUL, Opcode.UMULH);

  private Identities() {}

  static @Nullable Value binary(Opcode opcode, Value left, Value right) {
    if (!TypeSet.BITS.contains(left.type())) {
      return null;
    }
    Scalar type = (Scalar) left.type();
    if (left instanceof Constant one
        && right instanceof Constant other
        && !(opcode.isDivision() && other.bits() == 0)) {
      Type given = opcode.yields() == Yields.BOOL ? Scalar.BOOL : type;
      return Constant.of(given, Arithmetic.apply(opcode, type, one.bits(), other.bits()));
    } else if (is(right, 0) && KEEP_LEFT_OF_ZERO.contains(opcode)) {
      return left;
    } else if (is(left, 0) && KEEP_RIGHT_OF_ZERO.contains(opcode)) {
      return right;
    } else if ((is(left, 0) || is(right, 0)) && ZERO_ABSORBS.contains(opcode)) {
      return Constant.of(type, 0);
    } else if (opcode == Opcode.ULT && (is(right, 0) || left.equals(right))) {
      return Constant.ofBool(false);
    }
    return opcode == Opcode.AND && is(right, -1) ? left : null;
  }

  static @Nullable Value unary(Opcode opcode, Value operand) {
    return operand instanceof Constant constant && TypeSet.BITS.contains(operand.type())
        ? Constant.of(
            operand.type(), Arithmetic.apply(opcode, (Scalar) operand.type(), constant.bits(), 0))
        : null;
  }

  static @Nullable Value conversion(Opcode opcode, Type to, Value operand) {
    if (operand.type().equals(to)) {
      return operand;
    }
    return operand instanceof Constant constant && to.isInteger()
        ? Constant.of(
            to, Arithmetic.convert(opcode, (Scalar) operand.type(), (Scalar) to, constant.bits()))
        : null;
  }

  private static boolean is(Value value, long bits) {
    return value instanceof Constant constant && constant.bits() == bits;
  }
}
