import java.io.Serializable;

/** Which types each array has, as tests, casts, stores and parameters see it. */
public class ArrayTypes {
  interface Saved extends Serializable {}

  static class Plain {}

  static class Sheep implements Cloneable, Saved {}

  static void digit(boolean is) {
    System.out.print(is ? '1' : '0');
  }

  static void tests(Object o) {
    digit(o instanceof char[]);
    digit(o instanceof short[]);
    digit(o instanceof char[][]);
    digit(o instanceof short[][]);
    digit(o instanceof boolean[]);
    digit(o instanceof byte[]);
    digit(o instanceof int[]);
    digit(o instanceof Cloneable);
    digit(o instanceof Serializable);
    digit(o instanceof Saved);
    digit(o instanceof Runnable);
    digit(o instanceof Object[]);
    digit(o instanceof Cloneable[]);
    digit(o instanceof Serializable[]);
    digit(o instanceof Saved[]);
    digit(o instanceof Comparable[]);
    digit(o instanceof Number[]);
    digit(o instanceof Object[][]);
    digit(o instanceof Cloneable[][]);
    digit(o instanceof Serializable[][]);
  }

  static Object cast(Object o, int type) {
    return switch (type) {
      case 0 -> (char[]) o;
      case 1 -> (short[]) o;
      case 2 -> (short[][]) o;
      case 3 -> (Cloneable) o;
      case 4 -> (Serializable) o;
      case 5 -> (Cloneable[]) o;
      case 6 -> (Serializable[][]) o;
      default -> (Object[]) (Serializable[]) (Cloneable) o;
    };
  }

  static void casts(Object o) {
    for (int type = 0; type < 8; type++) {
      try {
        digit(cast(o, type) == o);
      } catch (ClassCastException refused) {
        digit(false);
      }
    }
  }

  static void stores(Object o) {
    Object[][] arrays = {
      new char[1][], new short[1][], new char[1][][], new byte[1][], new Cloneable[1],
      new Serializable[1], new Saved[1], new Serializable[1][], new Cloneable[1][][], new Object[1][]
    };
    for (Object[] array : arrays) {
      try {
        array[0] = o;
        digit(array[0] == o);
      } catch (ArrayStoreException refused) {
        digit(false);
      }
    }
  }

  static Serializable kept;

  static int count(Serializable... parts) {
    return parts.length;
  }

  static Cloneable either(boolean first) {
    Cloneable chosen = new Sheep();
    if (first) {
      chosen = new long[2];
    }
    return chosen;
  }

  static Serializable[] rows(boolean first) {
    return first ? new int[2][1] : new char[3][1];
  }

  static void everyCharSurvivesAnArray() {
    char[] all = new char[0x10000];
    short[] signed = new short[all.length];
    for (int i = 0; i < all.length; i++) {
      all[i] += (char) i;
      signed[i] = (short) i;
    }
    char[] copy = all.clone();
    int wrong = 0;
    for (int i = 0; i < all.length; i++) {
      wrong += copy[i] == i && signed[i] == (short) copy[i] && ++copy[i] == (char) (i + 1) ? 0 : 1;
    }
    System.out.println(wrong);
    System.out.println(new char[] {copy['a'], '\uD83D', '\uDE00'});
    for (char unit : new char[] {0, '\'', '\uD7FF', '\uD800', '\uDFFF', '\uE000', '\uFFFF'}) {
      System.out.println((int) unit);
    }
  }

  public static void main(String[] args) {
    Object[] objects = {
      null, new Object(), new Plain(), new Sheep(), "text", new char[1], new short[1],
      new char[1].clone(), new short[1].clone(), new char[1][1], (new short[1][1])[0], new short[1][],
      new char[1][1].clone(), new char[1][1][1], new boolean[1], new byte[1], new int[1], new int[1][],
      new Object[1], new Object[1][], new Plain[1], new Plain[1][], new Plain[1][][], new Sheep[1],
      new Saved[1], new String[1], new Cloneable[1], new Serializable[1], new Serializable[1][]
    };
    for (Object o : objects) {
      tests(o);
      System.out.print(' ');
      casts(o);
      System.out.print(' ');
      stores(o);
      System.out.println();
    }
    System.out.println(count(new int[1], new long[2], "three"));
    System.out.println(count(new double[4][]));
    kept = new float[5];
    System.out.println(((float[]) kept).length);
    System.out.println(either(true) instanceof long[]);
    System.out.println(either(false) instanceof Serializable);
    System.out.println(rows(true).length);
    System.out.println(rows(false)[2] instanceof char[]);
    Object fresh = new char[1];
    System.out.println(fresh instanceof short[]);
    System.out.println(((Serializable) fresh).equals(fresh));
    everyCharSurvivesAnArray();
  }
}
