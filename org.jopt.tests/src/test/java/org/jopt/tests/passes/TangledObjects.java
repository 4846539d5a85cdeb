package org.jopt.tests.passes;

import java.util.Random;

/**
 * Lines about objects for {@link TangledPrograms}. The variables {@code %k0} and {@code %k1} always
 * hold a Circle, by many routes; {@code %m} may hold any Shape or null.
 */
final class TangledObjects {
  static final String CLASSES =
      "class Shape {\nid: i64\nnext: Shape\n}\nclass Circle extends Shape {\nradius: i64\n}";
  static final String START =
      """
      %k0 = new Circle
      %k1 = new Circle
      %plain = new Shape
      %m = select Shape %c, %k0, %plain
      %big = gt i64 %b, 30
      %m = select Shape %big, null, %m
      %all = newarray i64 3""";

  private final Random random;
  private int taus;

  TangledObjects(Random random) {
    this.random = random;
  }

  String circle() {
    return "%k" + random.nextInt(2);
  }

  /** A few lines, which may assign the integer variable and read the integer value. */
  String lines(String variable, String value) {
    String first = tau("%t");
    String second = tau("%u");
    String circle = circle();
    String claims = first + " = tau.nonnull OBJECT\n" + second + " = tau.hastype OBJECT, Circle\n";
    String checks = first + " = check.null OBJECT\n" + second + " = check.cast OBJECT, Circle\n";
    String evidence = ", " + first + ", " + second;
    String access =
        random.nextInt(4) == 0
            ? "setfield OBJECT, Circle.radius, " + value + evidence
            : variable + " = getfield OBJECT, Circle.radius" + evidence;
    return switch (random.nextInt(14)) {
      case 0 -> circle + " = new Circle";
      case 1 -> circle + " = select Shape %c, " + circle() + ", " + circle();
      case 2 -> checks.replace("OBJECT", "%m") + circle + " = cast %m, Circle" + evidence;
      case 3 -> "%m = " + (random.nextBoolean() ? "copy Shape " + circle : "astype %m, Circle");
      case 4 -> (checks + access).replace("OBJECT", "%m");
      case 5 -> (claims + access).replace("OBJECT", "%m");
      case 6 -> (checks + access).replace("OBJECT", circle);
      case 7, 8 ->
          "%s = check.null %%all\n%%length = length i64 %%all, %s\n".formatted(first, first)
              + "%s = check.bounds i64 %s, %%length\n".formatted(second, value)
              + "%s = getelem i64 %%all, %s%s".formatted(variable, value, evidence);
      default -> (claims + access).replace("OBJECT", circle);
    };
  }

  /** A call or check that can have a handler. */
  String risk(String value) {
    return switch (random.nextInt(4)) {
      case 0 -> tau("%t") + " = check.null " + (random.nextBoolean() ? "%m" : circle());
      case 1 ->
          tau("%u") + " = check.cast " + (random.nextBoolean() ? "%m" : circle()) + ", Circle";
      case 2 ->
          "%m = call @same(" + (random.nextBoolean() ? "null" : "%plain") + ", " + value + ")";
      default -> circle() + " = call @same(" + circle() + ", " + value + ")";
    };
  }

  /** A fresh variable, or the one that all lines share. */
  private String tau(String stem) {
    return random.nextBoolean() ? stem : stem + taus++;
  }
}
