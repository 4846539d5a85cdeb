/** Arrays of every element type, nested and copied. */
public class Tables {
  public static void main(String[] args) {
    boolean[] composite = new boolean[200];
    int primes = 0;
    for (int i = 2; i < composite.length; i++) {
      primes += composite[i] ? 0 : 1;
      for (int j = i * i; j < composite.length; j += i) {
        composite[j] = true;
      }
    }
    System.out.println(primes);
    byte[] bytes = {-1, 127};
    char[] chars = {'\uffff', 'a'};
    short[] shorts = {-1, 300};
    float[] floats = {0.5f};
    long[] longs = {1L << 40};
    bytes[1]++;
    chars[1] += 2;
    System.out.println(
        bytes[0] + bytes[1] + chars[0] + chars[1] + shorts[0] + longs[0]++ + longs[0]);
    System.out.println(floats[0] *= 3);
    double[][] grid = new double[3][4];
    int[][][] ragged = new int[2][3][];
    int[][][] cube = new int[2][3][4];
    for (int i = 0; i < 12; i++) {
      grid[i / 4][i % 4] = cube[i % 2][i % 3][i % 4] = i;
    }
    double[][] shallow = grid.clone();
    double[] row = grid[2].clone();
    grid[2][3] = -1;
    System.out.println(shallow[2][3] + row[3] + cube[1][2][3]);
    System.out.println(ragged[1][2] == null);
    Object any = args.length == 0 ? cube : bytes;
    System.out.println(
        any instanceof int[][][] && any instanceof Object[][] && !(any instanceof Object[][][]));
    System.out.println((Object) composite instanceof byte[]);
  }
}
