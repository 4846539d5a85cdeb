package org.jopt.core.jvm.standin;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

class JavaPrintStream {
  private char highSurrogate;

  public void print(boolean value) {
    print(value ? "true" : "false");
  }

  /** The halves of a pair may come one by one. A half on its own prints as a question mark. */
  public void print(char unit) {
    char high = highSurrogate;
    boolean isLow = unit >= Character.MIN_LOW_SURROGATE && unit <= Character.MAX_LOW_SURROGATE;
    if (high != 0 && isLow) {
      highSurrogate = 0;
      Machine.writeCodePoint(
          Character.MIN_SUPPLEMENTARY_CODE_POINT + ((high & 0x3FF) << 10 | unit & 0x3FF));
      return;
    }
    endPair();
    if (unit >= Character.MIN_HIGH_SURROGATE && unit <= Character.MAX_HIGH_SURROGATE) {
      highSurrogate = unit;
    } else {
      Machine.writeCodePoint(isLow ? '?' : unit);
    }
  }

  public void print(int value) {
    print((long) value);
  }

  public void print(long value) {
    endPair();
    Machine.writeNumber(value);
  }

  public void print(float value) {
    int bits = Machine.floatBits(value);
    Decimal.print(this, bits < 0, bits >> 23 & 0xFF, bits & 0x7F_FFFF, 0xFF, 23);
  }

  public void print(double value) {
    long bits = Machine.doubleBits(value);
    Decimal.print(
        this, bits < 0, (int) (bits >> 52) & 0x7FF, bits & 0xF_FFFF_FFFF_FFFFL, 0x7FF, 52);
  }

  public void print(@Nullable String string) {
    print(((JavaString) (Object) (string == null ? "null" : string)).units());
  }

  public void print(char[] units) {
    for (char unit : units) {
      print(unit);
    }
  }

  public void print(@Nullable Object object) {
    // Unlike println, this fails if toString gives null.
    print(Objects.requireNonNull(String.valueOf(object)));
  }

  public void flush() {}

  private void endPair() {
    if (highSurrogate != 0) {
      highSurrogate = 0;
      Machine.writeCodePoint('?');
    }
  }

  public void println() {
    print('\n');
  }

  public void println(boolean value) {
    print(value);
    println();
  }

  public void println(char value) {
    print(value);
    println();
  }

  public void println(int value) {
    print(value);
    println();
  }

  public void println(long value) {
    print(value);
    println();
  }

  public void println(float value) {
    print(value);
    println();
  }

  public void println(double value) {
    print(value);
    println();
  }

  public void println(char[] value) {
    print(value);
    println();
  }

  public void println(@Nullable Object value) {
    println(String.valueOf(value));
  }

  public void println(@Nullable String value) {
    print(value);
    println();
  }
}
