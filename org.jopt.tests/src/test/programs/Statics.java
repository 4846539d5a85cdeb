/** Classes are initialized on first use, in the order that the JVM specifies. */
public class Statics {
  static int note(String what, int value) {
    System.out.println(what);
    return value;
  }

  interface Plain {
    int P = note("Plain", 1);
  }

  interface WithDefault {
    int W = note("WithDefault", 2);

    default void nothing() {}
  }

  static class Base {
    static int shared = note("Base", 3);
    static int early = Derived.late;
  }

  static class Derived extends Base implements Plain, WithDefault {
    static final int CONSTANT = 9;
    static int late = note("Derived", 4);
  }

  static class Heir extends Base {}

  static class Never {
    static int unused = note("Never", 0);
  }

  static {
    note("Statics", 0);
  }

  public static void main(String[] args) {
    System.out.println(Derived.CONSTANT + new Never[2].length);
    System.out.println(Derived.late);
    System.out.println(Heir.early + Heir.shared++ + Base.shared);
    new Heir();
    System.out.println(Derived.P);
  }
}
