package org.jopt.core.semantics;

import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;

/** Scalars as 64 bits, held the way that {@link org.jopt.core.ir.Constant} holds them. */
public final class Bits {
  private Bits() {}

  /** The scalar that holds a value of this type; a reference's has the same width. */
  public static Scalar carrier(Type type) {
    if (type instanceof Reference reference) {
      return reference.compressed() ? Scalar.I32 : Scalar.I64;
    }
    return type instanceof Scalar scalar ? scalar : Scalar.VOID;
  }

  public static long of(boolean value) {
    return value ? 1 : 0;
  }

  public static long of(float value) {
    return Integer.toUnsignedLong(Float.floatToRawIntBits(value));
  }

  public static long of(double value) {
    return Double.doubleToRawLongBits(value);
  }

  /** A float of either width; widening loses nothing. */
  public static double toDouble(Scalar type, long bits) {
    return type == Scalar.F32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** Rounds to the float type. */
  public static long fromDouble(Scalar type, double value) {
    return type == Scalar.F32 ? of((float) value) : of(value);
  }

  /** Cuts to the type's width, and extends an integer's sign. */
  public static long wrap(Scalar type, long bits) {
    if (type == Scalar.I64) {
      return bits;
    }
    return switch (type) {
      case BOOL -> bits & 1;
      case I8 -> (byte) bits;
      case I16 -> (short) bits;
      case I32 -> (int) bits;
      case CHAR, F32 -> bits & 0xFFFFFFFFL;
      default -> bits;
    };
  }

  /** The low bytes, extended with zeros. */
  public static long low(int bytes, long bits) {
    return bits & (-1L >>> (64 - 8 * bytes));
  }
}
