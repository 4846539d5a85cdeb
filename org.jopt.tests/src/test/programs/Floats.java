/** IEEE arithmetic, conversions, comparisons with NaN, and how floats print. */
public class Floats {
  public static void main(String[] args) {
    double zero = args.length;
    double[] all = {
      zero,
      -zero,
      1,
      -2.5,
      0.1,
      100,
      1e-3,
      9.999e-4,
      9999999,
      1e7,
      1 / 3.0,
      123456.789e30,
      Double.MIN_VALUE,
      Double.MAX_VALUE,
      1 / zero,
      -1 / zero,
      zero / zero
    };
    for (double x : all) {
      System.out.println(x);
      System.out.println((float) (x / 4));
      System.out.println((int) x + (long) x + (char) x + (byte) (float) x);
      int bits = 0;
      for (double y : all) {
        bits = bits * 31 + (x < y ? 1 : 0) + (x <= y ? 2 : 0) + (x > y ? 4 : 0);
        bits += (!(x >= y) ? 8 : 0) + (x == y ? 16 : 0) + ((float) x != (float) y ? 32 : 0);
      }
      System.out.println(bits);
    }
    System.out.println(all[3] % 2 + (float) Long.MAX_VALUE % (7 + (float) zero));
  }
}
