/** When an exception gets its message and cause, and how it describes itself. */
public class Messages {
  static class Moody extends RuntimeException {
    String mood = "first";

    @Override
    public String toString() {
      System.out.println("asked");
      return mood;
    }
  }

  static class Translated extends Exception {
    @Override
    public String getLocalizedMessage() {
      return "übersetzt";
    }

    // Not the name that toString gives.
    String className() {
      return "wrong";
    }
  }

  static class Traced extends Exception {
    Traced(boolean traces) {
      super("traced", null, false, traces);
    }

    Traced(Throwable cause) {
      super(cause);
    }

    @Override
    public Throwable fillInStackTrace() {
      System.out.println(getMessage());
      return this;
    }
  }

  static class Rude extends Error {
    @Override
    public String toString() {
      throw new IllegalStateException("rude");
    }
  }

  static int divide(int by) {
    return 1 / by;
  }

  static void wrapped(int[] none) {
    try {
      none[0] = 1;
    } catch (NullPointerException failure) {
      throw new IllegalStateException(new RuntimeException(failure));
    }
  }

  static int kind(String message) {
    switch (message) {
      case "java.lang.Error: Aa":
        return 1;
      case "java.lang.Error: BB":
        return 2;
      default:
        return 0;
    }
  }

  public static void main(String[] args) {
    Moody moody = new Moody();
    Throwable outer = new RuntimeException(moody);
    moody.mood = "second";
    System.out.println(outer.getMessage());
    System.out.println(outer.getMessage() == outer.getMessage());
    System.out.println(new ExceptionInInitializerError(moody).getMessage());
    System.out.println(new AssertionError(moody).getCause() == moody);
    moody.mood = null;
    System.out.println(new Error(moody));
    System.out.println(moody);
    try {
      System.out.print(moody);
    } catch (NullPointerException expected) {
      System.out.println("no text");
    }
    System.out.println(new Error(new Exception(new Translated())));
    System.out.println(new Exception("") {});
    System.out.println(new Traced(false));
    System.out.println(new Traced(true));
    System.out.println(new Traced(moody));
    try {
      new Exception(new Rude());
    } catch (IllegalStateException rude) {
      System.out.println(rude);
    }
    try {
      divide(0);
    } catch (ArithmeticException zero) {
      System.out.println(new Error(zero).getMessage());
      System.out.println(zero.initCause(outer).getCause() == outer);
    }
    try {
      wrapped(null);
    } catch (IllegalStateException failure) {
      System.out.println(failure.getCause().getCause() instanceof NullPointerException);
    }
    Throwable lonely = new Throwable();
    try {
      lonely.initCause(lonely);
    } catch (IllegalArgumentException refused) {
      System.out.println(refused);
    }
    String made = new Error("BB").toString();
    System.out.println(made == "java.lang.Error: BB");
    System.out.println(((Object) "java.lang.Error: BB").equals(made));
    System.out.println(kind(made));
    System.out.println("a\0😀\uD800".concat("é").hashCode());
    for (long number : new long[] {0, -1, 9, 10, -10, Long.MIN_VALUE, Long.MAX_VALUE}) {
      System.out.println(new IndexOutOfBoundsException(number).getMessage());
    }
  }
}
