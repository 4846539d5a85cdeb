package org.jopt.core.jvm.standin;

/** Each of these becomes an instruction or two. */
final class Machine {
  private Machine() {}

  static native int byteAt(long address);

  static native void writeCodePoint(int codePoint);

  static native void writeNumber(long number);

  static native long doubleBits(double value);

  static native int floatBits(float value);
}
