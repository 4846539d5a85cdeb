/** Backtracking, sorting and matrices: loops with much to hoist. */
public class Queens {
  final int[] columns = new int[6];
  int solutions;

  void place(int row) {
    if (row == columns.length) {
      solutions++;
      return;
    }
    next:
    for (int column = 0; column < columns.length; column++) {
      for (int above = 0; above < row; above++) {
        int apart = columns[above] - column;
        if (apart == 0 || apart == row - above || apart == above - row) {
          continue next;
        }
      }
      columns[row] = column;
      place(row + 1);
    }
  }

  static long[][] times(long[][] a, long[][] b, int modulus) {
    long[][] product = new long[a.length][b[0].length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b[0].length; j++) {
        int k = 0;
        do {
          product[i][j] = (product[i][j] + a[i][k] * b[k][j]) % modulus;
        } while (++k < b.length);
      }
    }
    return product;
  }

  public static void main(String[] args) {
    Queens queens = new Queens();
    queens.place(0);
    System.out.println(queens.solutions);
    long[][] power = {{1, 1}, {1, 0}};
    for (int i = 0; i < 20; i++) {
      power = times(power, power, 1_000_000_007);
    }
    System.out.println(power[0][1]);
  }
}
