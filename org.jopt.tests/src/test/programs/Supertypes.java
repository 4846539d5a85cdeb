import java.io.*;
import java.lang.constant.*;
import java.util.*;

/** The supertypes that objects have from the library. */
public class Supertypes {
  enum Colour {
    RED,
    GREEN {}
  }

  record Point(int x) implements Comparable<Point> {
    public int compareTo(Point other) {
      return x - other.x;
    }
  }

  interface Counter extends Serializable, PrimitiveIterator.OfInt {}

  static class Ones implements Counter {
    public int nextInt() {
      return 1;
    }

    public boolean hasNext() {
      return true;
    }
  }

  static class Door extends IOException implements Closeable {
    public void close() {
      System.out.println("closed");
    }
  }

  static void digit(boolean is) {
    System.out.print(is ? '1' : '0');
  }

  static void tests(Object o) {
    digit(o instanceof CharSequence);
    digit(o instanceof Comparable);
    digit(o instanceof Serializable);
    digit(o instanceof Constable);
    digit(o instanceof ConstantDesc);
    digit(o instanceof Cloneable);
    digit(o instanceof OutputStream);
    digit(o instanceof FilterOutputStream);
    digit(o instanceof PrintStream);
    digit(o instanceof BufferedOutputStream);
    digit(o instanceof Closeable);
    digit(o instanceof AutoCloseable);
    digit(o instanceof Flushable);
    digit(o instanceof Appendable);
    digit(o instanceof Iterator);
    digit(o instanceof Iterable);
    digit(o instanceof Enum);
    digit(o instanceof Record);
    digit(o instanceof Number);
    digit(o instanceof Throwable);
    digit(o instanceof Exception);
    digit(o instanceof RuntimeException);
    digit(o instanceof CharSequence[]);
    digit(o instanceof Collection[]);
    digit(o instanceof Comparable[]);
    digit(o instanceof Throwable[]);
    Object[][] arrays = {
      new CharSequence[1], new Comparable[1], new AutoCloseable[1], new OutputStream[1], new Number[1]
    };
    for (Object[] array : arrays) {
      try {
        array[0] = o;
        digit(true);
      } catch (ArrayStoreException refused) {
        digit(false);
      }
    }
    System.out.println();
  }

  static Object failure(int[] none) {
    try {
      return none.length > 0 ? none : null;
    } catch (NullPointerException thrown) {
      return thrown;
    }
  }

  public static void main(String[] args) throws Exception {
    Object[] objects = {
      "text", System.out, Colour.RED, Colour.GREEN, new Point(1), new Ones(), new Door(),
      new Throwable(), new Error(), new UncheckedIOException(new Door()), failure(null), args,
      new ArrayList<?>[0], new Integer[0], new java.util.concurrent.TimeoutException[0]
    };
    for (Object o : objects) {
      tests(o);
    }
    OutputStream stream = System.out;
    stream.flush();
    ((PrintStream) (Flushable) stream).println(Colour.GREEN);
    try (AutoCloseable door = new Door()) {
      Iterator<Integer> ones = new Ones();
      System.out.println(ones.hasNext());
    }
  }
}
