/** Throwing through calls, clause order, finally, rethrowing, and an uncaught exception. */
public class Exceptions {
  static class Low extends Exception {
    final int depth;

    Low(int depth) {
      super("low");
      this.depth = depth;
    }
  }

  static long dive(int depth, long a, double b) throws Low {
    if (depth == 0) {
      throw new Low((int) a);
    }
    long kept = a * 3;
    try {
      return dive(depth - 1, a + 1, b / 2) + kept;
    } finally {
      System.out.println(kept + b);
    }
  }

  @SuppressWarnings("finally")
  static int overruled() {
    for (int i = 0; ; i++) {
      try {
        throw new IllegalStateException();
      } finally {
        if (i < 3) {
          continue;
        }
        return i;
      }
    }
  }

  public static void main(String[] args) throws Low {
    int stage = 0;
    try {
      stage = 1;
      try {
        stage = (int) dive(4, 10, 1.5);
      } catch (IllegalArgumentException | ArithmeticException wrong) {
        stage = -1;
      } catch (Low low) {
        stage += low.depth;
        throw new RuntimeException("wrapped", low);
      }
    } catch (Exception any) {
      System.out.println(any.getMessage());
      System.out.println(any.getCause().getMessage());
    }
    System.out.println(stage + overruled());
    dive(1, 0, 0);
  }
}
