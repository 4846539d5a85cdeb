package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

final class JavaString {
  private static final int ONE_BYTE = 0x80;
  private static final int CONTINUES = 0xC0;
  private static final int TWO_BYTES = 0xE0;
  private static final int THREE_BYTES = 0xF0;

  private static @Nullable JavaString newestLiteral;

  /** Null if only a JVM could tell the text. Such a string can be passed on, but not read. */
  private final char @Nullable [] units;

  private long address;
  private @Nullable JavaString olderLiteral;

  private JavaString(char @Nullable [] units) {
    this.units = units;
  }

  /** The one object for a literal, whose text is UTF-8 that ends in a zero. */
  static JavaString at(long address) {
    for (JavaString known = newestLiteral; known != null; known = known.olderLiteral) {
      if (known.address == address) {
        return known;
      }
    }
    JavaString made = new JavaString(decode(address));
    made.address = address;
    made.olderLiteral = newestLiteral;
    newestLiteral = made;
    return made;
  }

  private static char[] decode(long address) {
    int count = 0;
    for (long at = address; Machine.byteAt(at) != 0; at++) {
      int first = Machine.byteAt(at);
      count += first >= THREE_BYTES ? 2 : first < ONE_BYTE || first >= CONTINUES ? 1 : 0;
    }
    char[] decoded = new char[count];
    long at = address;
    for (int filled = 0; filled < count; ) {
      int first = Machine.byteAt(at++);
      int more = first < ONE_BYTE ? 0 : first < TWO_BYTES ? 1 : first < THREE_BYTES ? 2 : 3;
      int code = more == 0 ? first : first & 0x3F >> more;
      for (int i = 0; i < more; i++) {
        code = code << 6 | Machine.byteAt(at++) & 0x3F;
      }
      if (code >= Character.MIN_SUPPLEMENTARY_CODE_POINT) {
        code -= Character.MIN_SUPPLEMENTARY_CODE_POINT;
        decoded[filled++] = (char) (Character.MIN_HIGH_SURROGATE + (code >> 10));
        code = Character.MIN_LOW_SURROGATE + (code & 0x3FF);
      }
      decoded[filled++] = (char) code;
    }
    return decoded;
  }

  static String unknown() {
    return new JavaString(null).toString();
  }

  char[] units() {
    return units == null ? Support.messageOfFailedCheck() : units;
  }

  public static String valueOf(@Nullable Object object) {
    return object == null ? "null" : object.toString();
  }

  public static String valueOf(boolean value) {
    return value ? "true" : "false";
  }

  public static String valueOf(char unit) {
    return new JavaString(new char[] {unit}).toString();
  }

  public static String valueOf(int number) {
    return valueOf((long) number);
  }

  public static String valueOf(long number) {
    int count = number < 0 ? 2 : 1;
    for (long rest = number / 10; rest != 0; rest /= 10) {
      count++;
    }
    char[] digits = new char[count];
    digits[0] = '-';
    long rest = number;
    do {
      digits[--count] = (char) ('0' + (number < 0 ? -(rest % 10) : rest % 10));
      rest /= 10;
    } while (rest != 0);
    return new JavaString(digits).toString();
  }

  public JavaString concat(JavaString tail) {
    char[] second = tail.units;
    if (second != null && second.length == 0) {
      return this;
    }
    if (units == null || second == null) {
      return new JavaString(null);
    }
    char[] both = new char[units.length + second.length];
    for (int i = 0; i < both.length; i++) {
      both[i] = i < units.length ? units[i] : second[i - units.length];
    }
    return new JavaString(both);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (other == this || !(other instanceof JavaString string)) {
      return other == this;
    }
    char[] mine = units();
    char[] theirs = string.units();
    boolean same = mine.length == theirs.length;
    for (int i = 0; same && i < mine.length; i++) {
      same = mine[i] == theirs[i];
    }
    return same;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (char unit : units()) {
      hash = 31 * hash + unit;
    }
    return hash;
  }

  @Override
  public String toString() {
    return (String) (Object) this;
  }
}
