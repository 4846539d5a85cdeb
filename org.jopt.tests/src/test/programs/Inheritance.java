/** Corners of initialization and of choosing a method or a field. */
public class Inheritance {
  static int say(int number) {
    System.out.println(number);
    return number;
  }

  interface Late {
    int VALUE = say(1);

    default int value() {
      return VALUE;
    }
  }

  static class Eager {
    // This runs a default method before its interface is initialized.
    static int early = say(new Heir().value() + 10);
    int size = 2;

    int count() {
      return 3;
    }
  }

  static class Heir extends Eager implements Late {
    int count = 4;

    int size() {
      return 5;
    }
  }

  interface Top {
    default int id() {
      return hidden();
    }

    private int hidden() {
      return 6;
    }
  }

  interface Left extends Top {}

  interface Right extends Top {
    default int id() {
      return Top.super.id() + 1;
    }
  }

  static class Base implements Top {}

  static class Diamond extends Base implements Left, Right {}

  static class Far extends Diamond implements Top {
    public int id() {
      return super.id() + 1;
    }
  }

  static class Plain {
    public int id() {
      return 9;
    }
  }

  static class Mixed extends Plain implements Right {}

  interface Named {
    String name();
  }

  enum Colour implements Named {
    RED
  }

  static class Traceless extends RuntimeException implements AutoCloseable {
    @Override
    public void close() {
      throw this;
    }

    @Override
    public Throwable fillInStackTrace() {
      say(20);
      return this;
    }
  }

  public static void main(String[] args) {
    Heir heir = new Heir();
    say(heir.size + heir.size() * 10 + heir.count * 100 + heir.count() * 1000);
    for (Top top : new Top[] {new Base(), new Diamond(), new Far(), new Mixed()}) say(top.id());
    Named named = Colour.RED;
    System.out.println(named.name());
    Traceless thrown = new Traceless();
    try (AutoCloseable closing = thrown) {
      throw thrown;
    } catch (Exception e) {
      System.out.println(e.getMessage());
    }
  }
}
