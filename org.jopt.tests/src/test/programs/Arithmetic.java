/** Java's integers at their edges. */
public class Arithmetic {
  static byte tiny;
  static char letter;
  static short small;
  static boolean flag;

  public static void main(String[] args) {
    int[] ints = {0, 1, -1, 7, -7, 33, Integer.MIN_VALUE, Integer.MAX_VALUE};
    for (int a : ints) {
      for (int b : ints) {
        long wide = (long) a << 20 ^ b;
        int mix = a + b ^ a * b ^ a << b ^ a >> b ^ a >>> b ^ (a & ~b | -a);
        System.out.print(b == 0 ? mix : mix + a / b + a % b);
        System.out.print(' ');
        System.out.println((wide << b) + (wide >>> a) - (wide >> 65) + (b != 0 ? wide / b : wide));
      }
      tiny = (byte) (a + 200);
      letter = (char) (a - 3);
      small = (short) (a * 999);
      flag ^= a > 3;
      tiny >>>= 1;
      System.out.println(tiny + letter * 3 + small++ + (flag ? 1 : 0));
    }
    long least = Long.MIN_VALUE;
    System.out.println(least / ints[2]);
    System.out.println(least % ints[2]);
    int i = 5;
    i = i++ + ++i * (i = 2) + i--;
    System.out.println(i + (ints[1] > 0 ? i = 40 : 1) + i);
  }
}
