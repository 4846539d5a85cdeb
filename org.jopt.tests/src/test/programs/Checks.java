/** Each of the JVM's checks fails, in the method that catches it and in one below. */
public class Checks {
  int field;

  static int below(int which, int zero, Checks nothing, Object text, Object[] cells) {
    switch (which) {
      case 0:
        return 1 / zero;
      case 1:
        return nothing.field;
      case 2:
        return cells[zero - 1] == null ? 1 : 2;
      case 3:
        return ((Checks) text).field;
      case 4:
        cells[0] = text;
        return 0;
      case 5:
        return new long[zero - 1].length;
      case 6:
        return new int[0][zero - 1].length;
      case 7:
        throw null;
      default:
        return (int) (1L % zero);
    }
  }

  static void name(RuntimeException caught) {
    System.out.println(
        caught instanceof ArithmeticException
            ? "arithmetic"
            : caught instanceof NullPointerException
                ? "null"
                : caught instanceof IndexOutOfBoundsException
                    ? "index"
                    : caught instanceof ClassCastException
                        ? "cast"
                        : caught instanceof ArrayStoreException
                            ? "store"
                            : caught instanceof NegativeArraySizeException ? "size" : "other");
  }

  public static void main(String[] args) {
    int zero = args.length;
    Checks nothing = null;
    Object text = "text";
    Object[] cells = new Checks[1];
    for (int which = 0; which < 9; which++) {
      try {
        System.out.println(below(which, zero, nothing, text, cells));
      } catch (RuntimeException caught) {
        name(caught);
      }
      int reached = 0;
      try {
        reached += which == 0 ? 1 / zero : 1;
        reached += which == 1 ? nothing.field : 1;
        reached += cells[which == 2 ? 1 : 0] == null ? 1 : 2;
        reached += which == 3 ? ((Checks) text).field : 1;
        cells[0] = which == 4 ? text : null;
        reached += new byte[which == 5 ? -1 : 1].length;
      } catch (RuntimeException caught) {
        name(caught);
      }
      System.out.println(reached);
    }
  }
}
