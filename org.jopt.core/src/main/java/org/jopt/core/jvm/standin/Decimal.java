package org.jopt.core.jvm.standin;

/**
 * Prints a float as Java 19 and later specify: the fewest digits, and at least two, that tell it
 * from its neighbours. It writes out the float and the two midpoints exactly, then cuts them short.
 */
final class Decimal {
  private static final int DIGITS_OF_A_LONG = 20;

  private Decimal() {}

  static void print(
      JavaPrintStream out,
      boolean negative,
      int exponent,
      long fraction,
      int highestExponent,
      int fractionBits) {
    if (exponent == highestExponent) {
      out.print(fraction != 0 ? "NaN" : negative ? "-Infinity" : "Infinity");
      return;
    }
    if (negative) {
      out.print('-');
    }
    if (exponent == 0 && fraction == 0) {
      out.print("0.0");
      return;
    }
    long quarters = 4 * (exponent == 0 ? fraction : fraction | 1L << fractionBits);
    int power = (exponent == 0 ? 1 : exponent) - highestExponent / 2 - fractionBits - 2;
    // Below a power of two the floats lie twice as close.
    int[] low = digits(quarters - (fraction == 0 && exponent > 1 ? 1 : 2), power);
    printShortest(
        out,
        low,
        digits(quarters, power),
        digits(quarters + 2, power),
        power < 0 ? power : 0,
        fraction % 2 == 0);
  }

  /** Of number × 2^power, lowest first. A negative power also puts that many after the point. */
  private static int[] digits(long number, int power) {
    int times = power < 0 ? -power : power;
    int[] digits = new int[DIGITS_OF_A_LONG + times];
    for (int i = 0; number > 0; number /= 10) {
      digits[i++] = (int) (number % 10);
    }
    for (int done = 0; done < times; done++) {
      int carry = 0;
      for (int i = 0; i <= DIGITS_OF_A_LONG + done; i++) {
        carry += digits[i] * (power < 0 ? 5 : 2);
        digits[i] = carry % 10;
        carry /= 10;
      }
    }
    return digits;
  }

  private static void printShortest(
      JavaPrintStream out, int[] low, int[] exact, int[] high, int scale, boolean endsCount) {
    int cut = exact.length;
    while (above(exact, cut) < 10) {
      cut--;
    }
    for (; ; cut--) {
      long down = above(exact, cut);
      boolean downFits = down > above(low, cut) || (endsCount && isZeroBelow(low, cut));
      boolean upFits =
          down + 1 < above(high, cut)
              || (down < above(high, cut) && (endsCount || !isZeroBelow(high, cut)));
      if (downFits || upFits) {
        int next = cut == 0 ? 0 : exact[cut - 1];
        boolean upIsNearer =
            next > 5 || (next == 5 && (down % 2 == 1 || !isZeroBelow(exact, cut - 1)));
        printDigits(out, upFits && (upIsNearer || !downFits) ? down + 1 : down, cut + scale);
        return;
      }
    }
  }

  private static long above(int[] digits, int cut) {
    long number = 0;
    for (int i = digits.length - 1; i >= cut; i--) {
      number = number * 10 + digits[i];
    }
    return number;
  }

  private static boolean isZeroBelow(int[] digits, int cut) {
    for (int i = 0; i < cut; i++) {
      if (digits[i] != 0) {
        return false;
      }
    }
    return true;
  }

  /** Prints number × 10^scale, with an exponent unless it lies from 0.001 to below ten million. */
  private static void printDigits(JavaPrintStream out, long number, int scale) {
    long unit = 1;
    int exponent = scale;
    for (; unit <= number / 10; unit *= 10) {
      exponent++;
    }
    boolean plain = exponent >= -3 && exponent < 7;
    int first = plain ? exponent : 0;
    for (int place = first < 0 ? 0 : first; place >= -1 || number != 0; place--) {
      if (place == -1) {
        out.print('.');
      }
      if (place > first || number == 0) {
        out.print('0');
      } else {
        out.print(number / unit);
        number %= unit;
        unit /= 10;
      }
    }
    if (!plain) {
      out.print('E');
      out.print(exponent);
    }
  }
}
