package org.jopt.core.runtime;

/**
 * The layout of C's {@code va_list} in the System V ABI, and of the registers that it points to.
 */
public final class VaList {
  /** Its fields: two i32 offsets into the saved registers, and two pointers. */
  public static final int NEXT_INTEGER = 0;

  public static final int NEXT_FLOAT = 4;
  public static final int STACK_ARGUMENTS = 8;
  public static final int SAVED_REGISTERS = 16;
  public static final int BYTES = 24;

  public static final int INTEGER_REGISTERS = 6;
  public static final int FLOAT_REGISTERS = 8;
  public static final int SAVED_BYTES = floatOffset(FLOAT_REGISTERS);

  private VaList() {}

  public static int integerOffset(int register) {
    return Long.BYTES * register;
  }

  public static int floatOffset(int register) {
    return integerOffset(INTEGER_REGISTERS) + 16 * register;
  }
}
