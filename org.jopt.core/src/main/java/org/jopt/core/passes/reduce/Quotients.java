package org.jopt.core.passes.reduce;

import java.math.BigInteger;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;

/**
 * Divides by a literal with a multiplication by its scaled reciprocal, after Granlund and
 * Montgomery, "Division by invariant integers using multiplication" (1994).
 */
final class Quotients {
  /** {@code x / d} is {@code x * factor >> shift}. */
  private record Reciprocal(BigInteger factor, int shift) {
    /** The smallest that is exact for all magnitudes of so many bits. */
    static Reciprocal of(long unsignedDivisor, int bits, int leastShift) {
      BigInteger divisor = new BigInteger(Long.toUnsignedString(unsignedDivisor));
      for (int shift = leastShift; ; shift++) {
        BigInteger power = BigInteger.ONE.shiftLeft(shift);
        BigInteger factor = power.divide(divisor).add(BigInteger.ONE);
        BigInteger excess = factor.multiply(divisor).subtract(power);
        if (excess.shiftLeft(bits).compareTo(power) <= 0) {
          return new Reciprocal(factor, shift);
        }
      }
    }
  }

  private final Steps steps;
  private final Value dividend;
  private final int width;

  Quotients(Steps steps, Value dividend) {
    this.steps = steps;
    this.dividend = dividend;
    width = 8 * dividend.type().size();
  }

  Value unsigned(long divisor) {
    if (Long.bitCount(divisor) == 1) {
      return steps.shift(Opcode.USHR, dividend, Long.numberOfTrailingZeros(divisor));
    }
    Reciprocal reciprocal = Reciprocal.of(divisor, width, width);
    long factor = reciprocal.factor().longValue();
    if (width < Long.SIZE) {
      Value wide = steps.convert(Opcode.ZEXT, Scalar.I64, dividend);
      Value quotient =
          reciprocal.factor().bitLength() + width <= Long.SIZE
              ? steps.shift(Opcode.USHR, steps.multiply(wide, factor), reciprocal.shift())
              : steps.apply(
                  Opcode.UMULH,
                  wide,
                  Reciprocal.of(divisor, width, Long.SIZE).factor().longValue());
      return steps.convert(Opcode.TRUNC, dividend.type(), quotient);
    }
    Value high = steps.apply(Opcode.UMULH, dividend, factor);
    if (reciprocal.factor().bitLength() <= width) {
      return steps.shift(Opcode.USHR, high, reciprocal.shift() - width);
    }
    // The factor's 65th bit adds the dividend, which is done in halves so as not to overflow.
    Value half = steps.shift(Opcode.USHR, steps.apply(Opcode.SUB, dividend, high), 1);
    return steps.shift(
        Opcode.USHR, steps.apply(Opcode.ADD, half, high), reciprocal.shift() - width - 1);
  }

  /** Rounds toward zero. The magnitude has no sign, so it may be that of the smallest integer. */
  Value signed(long magnitude) {
    if (magnitude == 1) {
      return dividend;
    }
    Value sign = steps.shift(Opcode.SHR, dividend, width - 1);
    if (Long.bitCount(magnitude) == 1) {
      int count = Long.numberOfTrailingZeros(magnitude);
      Value bias = steps.shift(Opcode.USHR, sign, width - count);
      return steps.shift(Opcode.SHR, steps.apply(Opcode.ADD, dividend, bias), count);
    }
    Reciprocal reciprocal = Reciprocal.of(magnitude, width - 1, width);
    long factor = reciprocal.factor().longValue();
    Value floor;
    if (width < Long.SIZE) {
      Value product = steps.multiply(steps.convert(Opcode.SEXT, Scalar.I64, dividend), factor);
      Value wide = steps.shift(Opcode.SHR, product, reciprocal.shift());
      floor = steps.convert(Opcode.TRUNC, dividend.type(), wide);
    } else {
      // Without its sign a negative dividend is too large by 2^64, and the high half by the factor.
      Value high = steps.apply(Opcode.UMULH, dividend, factor);
      Value signed = steps.apply(Opcode.SUB, high, steps.apply(Opcode.AND, sign, factor));
      floor = steps.shift(Opcode.SHR, signed, reciprocal.shift() - width);
    }
    return steps.apply(Opcode.SUB, floor, sign);
  }
}
