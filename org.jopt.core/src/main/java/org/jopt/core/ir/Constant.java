package org.jopt.core.ir;

/**
 * A literal. {@code undef} and {@code null} are constants whose bits are zero.
 *
 * @param bits an integer sign-extended to 64 bits, a float's IEEE bits zero-extended, a code point,
 *     or 0 or 1
 * @param spelling as the user wrote it, so that {@code 0xFF} survives a pass
 */
public record Constant(Type type, long bits, String spelling) implements Value {
  public static Constant undef(Type type) {
    return new Constant(type, 0, "undef");
  }

  public static Constant ofBool(boolean value) {
    return of(Scalar.BOOL, value ? 1 : 0);
  }

  public static Constant ofDouble(double value) {
    return of(Scalar.F64, Double.doubleToRawLongBits(value));
  }

  /** The constant with these bits, cut to the type's width. */
  public static Constant of(Type type, long bits) {
    int unused = type.isInteger() ? 64 - 8 * type.size() : 0;
    long canonical = type == Scalar.F32 ? bits & 0xFFFFFFFFL : bits << unused >> unused;
    return new Constant(type, canonical, Literals.spell(type, canonical));
  }

  /** The bits of an integer or bool, extended with zeros. */
  public long unsigned() {
    return bits & -1L >>> 64 - 8 * type.size();
  }

  /** Whether the two are one value, however they are spelled. */
  public boolean isSameAs(Value other) {
    return other instanceof Constant literal && literal.bits == bits && literal.type.equals(type);
  }

  @Override
  public String toString() {
    return spelling;
  }
}
