import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintStream;

/** Interfaces of the library, sealed records, deep recursion, and exceptions of the library. */
public class Library {
  interface Stack<T> extends Iterable<T> {
    void push(T t);
  }

  static class L<T> implements Stack<T>, Runnable {
    class N {
      T v;
      N n;
    }

    N h;

    public void push(T t) {
      N x = new N();
      x.v = t;
      x.n = h;
      h = x;
    }

    public void run() {
      System.out.println("run");
    }

    public java.util.Iterator<T> iterator() {
      return new java.util.Iterator<T>() {
        N c = h;

        public boolean hasNext() {
          return c != null;
        }

        public T next() {
          if (c == null) throw new java.util.NoSuchElementException("end");
          T v = c.v;
          c = c.n;
          return v;
        }
      };
    }
  }

  sealed interface E permits A, B {}

  record A(int x) implements E {}

  record B(E l, E r) implements E {}

  static int ev(E e) {
    if (e instanceof A a) return a.x();
    B b = (B) e;
    return ev(b.l()) + ev(b.r());
  }

  static void show(CharSequence s) {
    System.out.println((String) s);
  }

  static long fact(int n) {
    return n < 2 ? 1 : n * fact(n - 1);
  }

  static int depth(int n) {
    return n == 0 ? 0 : 1 + depth(n - 1);
  }

  static int sum(int... xs) {
    int s = 0;
    for (int x : xs) s += x;
    return s;
  }

  public static void main(String... z) throws Exception {
    L<String> l = new L<>();
    l.push("a");
    l.push("b");
    for (String s : l) System.out.println(s);
    Runnable r = l;
    r.run();
    show("cs");
    try {
      new L<int[]>().iterator().next();
    } catch (RuntimeException e) {
      System.out.println(e.getMessage());
    }
    try {
      throw new FileNotFoundException("f");
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
    try {
      throw new Error();
    } catch (Throwable e) {
      System.out.println(e.getMessage());
    }
    System.out.println(ev(new B(new A(1), new B(new A(2), new A(3)))));
    System.out.println(fact(20));
    System.out.println(depth(5000));
    System.out.println(sum(1, 2, 3));
    PrintStream o = System.out;
    o.println(1.0f / 3);
    o.println((byte) 3);
    o.println(100.0);
    o.println(1e21);
    Object[] os = {l, "s", new int[0], new Object()};
    for (Object x : os) {
      o.print(x instanceof String);
      o.print(x instanceof Stack);
      o.println(x.equals(l));
    }
    try {
      throw new AssertionError();
    } catch (AssertionError e) {
      o.println("ae");
    }
    try {
      int[] a = null;
      a[0] = 1;
    } catch (NullPointerException e) {
      try {
        throw e;
      } catch (RuntimeException f) {
        o.println(e == f);
      }
    }
  }
}
