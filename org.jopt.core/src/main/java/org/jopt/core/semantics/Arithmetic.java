package org.jopt.core.semantics;

import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;

/** The meaning of the opcodes that compute a scalar from one or two others. */
public final class Arithmetic {
  private Arithmetic() {}

  /** Arithmetic, logic and comparison. A unary opcode ignores the right; no divisor is zero. */
  public static long apply(Opcode opcode, Scalar type, long left, long right) {
    return type.isFloat()
        ? onFloats(opcode, type, Bits.toDouble(type, left), Bits.toDouble(type, right))
        : onIntegers(opcode, type, left, right);
  }

  private static long onIntegers(Opcode opcode, Scalar type, long left, long right) {
    int size = type.size();
    return switch (opcode) {
      case ADD -> Bits.wrap(type, left + right);
      case SUB -> Bits.wrap(type, left - right);
      case MUL -> Bits.wrap(type, left * right);
      case DIV -> Bits.wrap(type, left / right);
      case REM -> left % right;
      case UDIV ->
          Bits.wrap(type, Long.divideUnsigned(Bits.low(size, left), Bits.low(size, right)));
      case UREM ->
          Bits.wrap(type, Long.remainderUnsigned(Bits.low(size, left), Bits.low(size, right)));
      case NEG -> Bits.wrap(type, -left);
      case UMULH -> Bits.wrap(type, highProduct(size, left, right));
      case ROTL ->
          Bits.wrap(
              type,
              left << shiftCount(type, right) | Bits.low(size, left) >>> shiftCount(type, -right));
      case BSWAP -> Long.reverseBytes(left) >> (64 - 8 * size);
      case CLZ -> Long.numberOfLeadingZeros(Bits.low(size, left)) - (64L - 8 * size);
      case CTZ -> Math.min(Long.numberOfTrailingZeros(left), 8 * size);
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case NOT -> Bits.wrap(type, ~left);
      case SHL -> Bits.wrap(type, left << shiftCount(type, right));
      case SHR -> left >> shiftCount(type, right);
      case USHR -> Bits.wrap(type, Bits.low(size, left) >>> shiftCount(type, right));
      case EQ -> Bits.of(left == right);
      case NE -> Bits.of(left != right);
      case LT -> Bits.of(compare(type, left, right) < 0);
      case LE -> Bits.of(compare(type, left, right) <= 0);
      case GT -> Bits.of(compare(type, left, right) > 0);
      case GE -> Bits.of(compare(type, left, right) >= 0);
      // Extending the sign keeps the unsigned order of narrow integers.
      case ULT -> Bits.of(Long.compareUnsigned(left, right) < 0);
      case ULE -> Bits.of(Long.compareUnsigned(left, right) <= 0);
      case UGT -> Bits.of(Long.compareUnsigned(left, right) > 0);
      case UGE -> Bits.of(Long.compareUnsigned(left, right) >= 0);
      default -> throw new IllegalArgumentException(opcode + " " + type);
    };
  }

  private static long highProduct(int size, long left, long right) {
    return size < Long.BYTES
        ? Bits.low(size, left) * Bits.low(size, right) >>> 8 * size
        : Math.multiplyHigh(left, right) + (left >> 63 & right) + (right >> 63 & left);
  }

  /** The count modulo the width. */
  public static long shiftCount(Scalar type, long count) {
    return count & (8L * type.size() - 1);
  }

  private static int compare(Scalar type, long left, long right) {
    return type == Scalar.PTR ? Long.compareUnsigned(left, right) : Long.compare(left, right);
  }

  /** An f64 has over twice the digits of an f32, so rounding twice gives the right f32. */
  private static long onFloats(Opcode opcode, Scalar type, double left, double right) {
    return switch (opcode) {
      case ADD -> Bits.fromDouble(type, left + right);
      case SUB -> Bits.fromDouble(type, left - right);
      case MUL -> Bits.fromDouble(type, left * right);
      case DIV -> Bits.fromDouble(type, left / right);
      case REM -> Bits.fromDouble(type, left % right);
      case NEG -> Bits.fromDouble(type, -left);
      case SQRT -> Bits.fromDouble(type, Math.sqrt(left));
      case EQ -> Bits.of(left == right);
      case NE -> Bits.of(left != right);
      case LT -> Bits.of(left < right);
      case LE -> Bits.of(left <= right);
      case GT -> Bits.of(left > right);
      case GE -> Bits.of(left >= right);
      default -> throw new IllegalArgumentException(opcode + " " + type);
    };
  }

  /** The conversions that cannot trap. */
  public static long convert(Opcode opcode, Scalar from, Scalar to, long bits) {
    return switch (opcode) {
      case SEXT, TRUNC, BITCAST -> Bits.wrap(to, bits);
      case ZEXT -> Bits.wrap(to, Bits.low(from.size(), bits));
      case ITOF -> fromSigned(to, bits);
      case UTOF -> fromUnsigned(to, Bits.low(from.size(), bits));
      case FTOI -> toSigned(to, Bits.toDouble(from, bits));
      case FTOU -> toUnsigned(to, Bits.toDouble(from, bits));
      case FCONV -> Bits.fromDouble(to, Bits.toDouble(from, bits));
      default -> throw new IllegalArgumentException(opcode.toString());
    };
  }

  private static long fromSigned(Scalar to, long value) {
    return to == Scalar.F32 ? Bits.of((float) value) : Bits.of((double) value);
  }

  private static long fromUnsigned(Scalar to, long value) {
    if (value >= 0) {
      return fromSigned(to, value);
    }
    // The lowest bit is kept, since it may decide which way the half rounds.
    long half = fromSigned(to, (value >>> 1) | (value & 1));
    return Bits.fromDouble(to, 2 * Bits.toDouble(to, half));
  }

  private static long toSigned(Scalar to, double value) {
    long largest = Bits.low(to.size(), -1) >>> 1;
    return Math.max(~largest, Math.min(largest, (long) value));
  }

  private static long toUnsigned(Scalar to, double value) {
    if (value >= Math.scalb(1.0, 8 * to.size())) {
      return -1;
    }
    return value >= 0x1p63
        ? (long) (value - 0x1p63) | Long.MIN_VALUE
        : Bits.wrap(to, Math.max(0, (long) value));
  }
}
