/** Assignments inside expressions leave constants, null and old values on the operand stack. */
public class Operands {
  int field;

  static int pair(int a, int b) {
    return a * 100 + b;
  }

  static void constants() {
    int i;
    long l;
    double d;
    float f;
    System.out.println((int) (char) (i = -1));
    System.out.println((byte) (i = 200));
    System.out.println((short) (i = 70000));
    System.out.println((long) (i = -5));
    System.out.println((double) (i = -5));
    System.out.println((float) (l = 16777217L << 20));
    System.out.println((int) (l = 0x1_8000_0000L));
    System.out.println((int) (d = 1e30));
    System.out.println((long) (f = Float.NaN));
    System.out.println((double) (f = 0.1f));
    System.out.println((float) (d = 0.1));
    System.out.println(-(d = 0.0));
    System.out.println((i = Integer.MIN_VALUE) / (i = -1));
    System.out.println((l = 1) << (i = -1));
    System.out.println((d = -5.5) % (f = 2));
    switch (i = 3) {
      case 3 -> System.out.println("three");
      default -> System.out.println("other");
    }
  }

  static void nulls(int which) {
    int[] ints;
    boolean[] flags = null;
    long[][] rows = null;
    Operands object;
    RuntimeException thrown;
    switch (which) {
      case 0 -> System.out.println((ints = null).length);
      case 1 -> flags[0] = true;
      case 2 -> System.out.println(rows[0][0]);
      case 3 -> (object = null).field++;
      case 4 -> throw thrown = null;
      case 5 -> (object = null).hashCode();
      case 6 -> (ints = null)[0] = 1;
      case 7 -> System.out.println(flags[0]);
      case 8 -> System.out.println((object = null) instanceof Operands);
      default -> flags.clone();
    }
  }

  static void oldValues(int i, boolean c) {
    int[] cells = new int[9];
    cells[i] = c ? (i = 2) : i++;
    cells[i++] += c && (i += 2) > 0 ? i : -i;
    System.out.println(pair(i, c ? i++ : pair(i, i > 2 ? --i : i)) + i);
    System.out.println(
        pair(
            i,
            switch (i) {
              case 0 -> 1;
              default -> {
                while (i < 7) i++;
                yield i;
              }
            }));
    System.out.println(
        pair(
            i++,
            switch (i) {
              default -> {
                try {
                  yield cells[i += 5];
                } catch (RuntimeException e) {
                  yield i;
                } finally {
                  i = 0;
                }
              }
            }));
    for (int cell : cells) System.out.print(cell);
    System.out.println(i);
  }

  static void unused(int which, int n) {
    Object any = "text";
    switch (which) {
      case 0 -> any = new int[n];
      case 1 -> any = new int[0][n];
      case 2 -> any = new Object[2][n][];
      case 3 -> n = 1 / (n + 1);
      default -> any = (int[]) any;
    }
  }

  static int guarded(Object any, int[] cells, int rounds) {
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
      if (any instanceof Operands known) sum += known.field;
      if (any instanceof long[] wide && wide.length > 4) sum += (int) wide[4];
      try {
        sum += cells[3];
      } catch (NullPointerException e) {
        sum += 100;
      } catch (IndexOutOfBoundsException e) {
        sum += 1000;
      }
    }
    return sum;
  }

  public static void main(String[] args) {
    constants();
    for (int which = 0; which < 10; which++) {
      try {
        nulls(which);
      } catch (NullPointerException e) {
        System.out.println(which);
      }
    }
    oldValues(1, true);
    oldValues(1, false);
    for (int which = 0; which < 5; which++) {
      try {
        unused(which, -1);
      } catch (NegativeArraySizeException | ArithmeticException | ClassCastException e) {
        System.out.println(e instanceof NegativeArraySizeException);
      }
    }
    for (Object any : new Object[] {null, new Object(), new Operands(), new long[5], new byte[9]}) {
      System.out.println(guarded(any, null, 2) + guarded(any, new int[3], 2));
    }
  }
}
