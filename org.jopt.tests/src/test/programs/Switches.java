/** Dense and sparse switches, falling through, and enums. */
public class Switches {
  enum Op {
    ADD {
      @Override
      int apply(int a, int b) {
        return a + b;
      }
    },
    TIMES {
      @Override
      int apply(int a, int b) {
        return a * b;
      }
    };

    abstract int apply(int a, int b);
  }

  static int dense(int n) {
    int sum = 0;
    switch (n) {
      case -1:
        sum += 1;
      case 0:
        sum += 10;
        break;
      case 2:
      case 3:
        sum += 100;
      default:
        sum += 1000;
      case 4:
        sum += 5;
    }
    return sum;
  }

  public static void main(String[] args) {
    for (int n = -2; n < 6; n++) {
      System.out.println(
          n
              + dense(n)
                  * switch (n * 1000) {
                    case -2000, 5000 -> 2;
                    case Integer.MIN_VALUE, 0 -> 3;
                    default -> {
                      int steps = 0;
                      while (steps < n) {
                        steps += 2;
                      }
                      yield steps;
                    }
                  });
    }
    for (Op op : Op.values()) {
      System.out.print(op.name());
      System.out.println(
          op.apply(6, 7)
              + switch (op) {
                case ADD -> 0;
                case TIMES -> op.ordinal();
              });
    }
  }
}
