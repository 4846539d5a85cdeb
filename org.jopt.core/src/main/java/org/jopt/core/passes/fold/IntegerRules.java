package org.jopt.core.passes.fold;

import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Value;
import org.jopt.core.semantics.Arithmetic;
import org.jspecify.annotations.Nullable;

/** Identities of wrapping arithmetic and of logic. Floats have almost none, and are left alone. */
final class IntegerRules {
  private static final String NO_CHANGE = "the operation changes nothing";
  private static final String ALWAYS = "the other operand does not matter";
  private static final String COMBINED = "two literals combine";

  private IntegerRules() {}

  static @Nullable Simpler binary(Instruction operation, Producers producers) {
    Value left = operation.value(0);
    Value right = operation.value(1);
    if (left instanceof Constant && operation.opcode().isCommutative()) {
      left = right;
      right = operation.value(0);
    }
    if (right instanceof Constant literal) {
      Simpler simpler = withLiteral(operation, left, literal, producers);
      return simpler != null ? simpler : withTwoLiterals(operation, left, literal, producers);
    }
    return left.equals(right) ? withItself(operation, left) : other(operation, producers);
  }

  private static @Nullable Simpler withItself(Instruction operation, Value value) {
    return switch (operation.opcode()) {
      case AND, OR -> Simpler.copy(operation, value, NO_CHANGE);
      case SUB, XOR -> Simpler.literal(operation, 0, "the operands cancel");
      default -> null;
    };
  }

  private static @Nullable Simpler withLiteral(
      Instruction operation, Value value, Constant literal, Producers producers) {
    long bits = literal.unsigned();
    long ones = producers.ones(value);
    Opcode opcode = operation.opcode();
    boolean changesNothing =
        switch (opcode) {
          case ADD, SUB, OR, XOR -> bits == 0;
          case MUL, DIV, UDIV -> bits == 1;
          case AND -> (ones & ~bits) == 0;
          case SHL, SHR, USHR, ROTL -> shiftCount(operation, literal) == 0;
          default -> false;
        };
    if (changesNothing) {
      return Simpler.copy(operation, value, NO_CHANGE);
    }
    if (operation.mayTrap() || (opcode.isDivision() && bits == 0)) {
      return null;
    }
    if ((opcode == Opcode.MUL && bits == 0)
        || (opcode == Opcode.AND && (ones & bits) == 0)
        || (opcode == Opcode.REM && Math.abs(literal.bits()) == 1)
        || (opcode == Opcode.UREM && bits == 1)
        || (opcode == Opcode.USHR && ones >>> shiftCount(operation, literal) == 0)) {
      return Simpler.literal(operation, 0, ALWAYS);
    }
    if (opcode == Opcode.OR && (ones & ~bits) == 0) {
      return Simpler.copy(operation, literal, ALWAYS);
    }
    if (opcode == Opcode.XOR && operation.type() == Scalar.BOOL) {
      return Simpler.as(operation, Opcode.NOT, "it flips the bool", value);
    }
    if ((opcode == Opcode.DIV || opcode == Opcode.REM)
        && literal.bits() > 0
        && producers.isNonNegative(value)) {
      Opcode unsigned = opcode == Opcode.DIV ? Opcode.UDIV : Opcode.UREM;
      return Simpler.as(operation, unsigned, "neither operand is negative", value, literal);
    }
    return null;
  }

  /** Such as {@code (x + 1) + 2}. */
  private static @Nullable Simpler withTwoLiterals(
      Instruction outer, Value value, Constant second, Producers producers) {
    Instruction inner = producers.of(value);
    LiteralOperation term = inner == null ? null : LiteralOperation.of(inner);
    if (term == null) {
      return null;
    }
    LiteralOperation added = LiteralOperation.of(outer);
    Type type = outer.type();
    if (added == null || added.opcode() != term.opcode()) {
      return null;
    }
    Opcode opcode = term.opcode();
    if (opcode.isCommutative()) {
      long bits = Arithmetic.apply(opcode, (Scalar) type, term.bits(), added.bits());
      return Simpler.as(outer, opcode, COMBINED, term.value(), Constant.of(type, bits));
    }
    long total = term.bits() + shiftCount(outer, second);
    int width = 8 * type.size();
    return total >= width && opcode != Opcode.SHR
        ? Simpler.literal(outer, 0, "every bit is shifted out")
        : Simpler.as(
            outer, opcode, COMBINED, term.value(), Constant.of(type, Math.min(total, width - 1)));
  }

  private static @Nullable Simpler other(Instruction operation, Producers producers) {
    Opcode opcode = operation.opcode();
    Value left = operation.value(0);
    Value right = operation.value(1);
    if (opcode == Opcode.SUB && left instanceof Constant literal && literal.bits() == 0) {
      return Simpler.as(operation, Opcode.NEG, "it subtracts from zero", right);
    }
    Instruction negated = producers.of(right, Opcode.NEG);
    if (negated != null && (opcode == Opcode.ADD || opcode == Opcode.SUB)) {
      Opcode opposite = opcode == Opcode.ADD ? Opcode.SUB : Opcode.ADD;
      return Simpler.as(operation, opposite, "the negation joins it", left, negated.value(0));
    }
    Instruction sum = producers.of(left, Opcode.ADD);
    if (opcode == Opcode.SUB && sum != null && sum.values().contains(right)) {
      Value rest = sum.value(sum.value(0).equals(right) ? 1 : 0);
      return Simpler.copy(operation, rest, "it takes away what was added");
    }
    if (opcode != Opcode.OR || !operation.type().isInteger()) {
      return null;
    }
    Simpler rotation = rotation(operation, producers);
    return rotation != null ? rotation : reunion(operation, producers);
  }

  /** Two pieces of one value, each back in its place. */
  private static @Nullable Simpler reunion(Instruction or, Producers producers) {
    Piece one = Piece.of(or.value(0), producers);
    Piece other = Piece.of(or.value(1), producers);
    if (one.shift() != 0
        || other.shift() != 0
        || !one.source().equals(other.source())
        || !one.source().type().equals(or.type())) {
      return null;
    }
    Constant mask = Constant.of(or.type(), one.mask() | other.mask());
    return Simpler.as(or, Opcode.AND, "both are pieces of " + one.source(), one.source(), mask);
  }

  /** {@code x << n | x >>> width - n}. */
  private static @Nullable Simpler rotation(Instruction or, Producers producers) {
    for (int side = 0; side < 2; side++) {
      LiteralOperation up = LiteralOperation.of(producers.of(or.value(side), Opcode.SHL));
      LiteralOperation down = LiteralOperation.of(producers.of(or.value(1 - side), Opcode.USHR));
      if (up != null
          && down != null
          && up.value().equals(down.value())
          && up.bits() + down.bits() == 8L * or.type().size()) {
        Constant count = Constant.of(or.type(), up.bits());
        return Simpler.as(or, Opcode.ROTL, "the two shifts are a rotation", up.value(), count);
      }
    }
    return null;
  }

  /** For {@code neg}, {@code not} and {@code bswap}, each of which undoes itself. */
  static @Nullable Simpler unary(Instruction operation, Producers producers) {
    Instruction inner = producers.of(operation.value(0), operation.opcode());
    return inner == null
        ? null
        : Simpler.copy(operation, inner.value(0), "the two undo each other");
  }

  private static long shiftCount(Instruction shift, Constant count) {
    return Arithmetic.shiftCount((Scalar) shift.type(), count.bits());
  }
}
