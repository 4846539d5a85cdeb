/** Virtual, interface, default, super, private and bridge methods, and those of Object. */
public class Dispatch {
  interface Named {
    default String name() {
      return "unnamed";
    }
  }

  interface Loud extends Named {
    @Override
    default String name() {
      return "LOUD";
    }
  }

  abstract static class Shape implements Named, Comparable<Shape> {
    int size = 2;

    abstract int area();

    int size() {
      return secret() + size;
    }

    private int secret() {
      return 100;
    }

    int grow(int by) {
      return area() + by;
    }

    long grow(long by) {
      return area() * by;
    }

    @Override
    public int compareTo(Shape other) {
      return area() - other.area();
    }
  }

  static class Square extends Shape {
    int size = 5;

    @Override
    int area() {
      return size * super.size;
    }

    int secret() {
      return -1;
    }

    @Override
    public String toString() {
      return "square";
    }
  }

  static final class Cube extends Square implements Loud {
    @Override
    int area() {
      return 6 * super.area();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Cube cube && cube.size == size;
    }
  }

  static <T extends Comparable<T>> T larger(T one, T other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  public static void main(String[] args) {
    Shape[] shapes = {new Square(), new Cube()};
    for (Shape shape : shapes) {
      Object any = shape;
      System.out.println(shape.name());
      System.out.println(shape.size() + shape.grow(1) + shape.grow(3L));
      System.out.println(any.toString());
      System.out.println(any.equals(new Cube()));
      System.out.println(any instanceof Loud);
    }
    System.out.println(larger(shapes[0], shapes[1]).area());
    System.out.println(shapes.equals(shapes));
  }
}
