/** try-with-resources, monitors and assertions. */
public class Resources implements AutoCloseable {
  final int id;

  Resources(int id) {
    this.id = id;
  }

  @Override
  public synchronized void close() {
    System.out.println(id);
    if (id == 2) {
      throw new UnsupportedOperationException("closing");
    }
  }

  static synchronized int twice(Object lock, int n) {
    synchronized (lock) {
      assert n < 0;
      return 100 / n * 2;
    }
  }

  public static void main(String[] args) {
    for (int n = 0; n < 2; n++) {
      try (Resources one = new Resources(1);
          AutoCloseable two = new Resources(2)) {
        System.out.println(twice(one, n));
      } catch (ArithmeticException first) {
        System.out.println("division");
      } catch (Exception other) {
        System.out.println(other.getMessage());
      }
    }
    try {
      twice(null, 1);
    } catch (NullPointerException noLock) {
      System.out.println("no lock");
    }
  }
}
