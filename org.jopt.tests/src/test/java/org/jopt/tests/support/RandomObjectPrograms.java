package org.jopt.tests.support;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Random programs on objects and arrays, without undefined behaviour. A loop keeps more references
 * and numbers alive than there are registers, and the checks after it may trap.
 */
public final class RandomObjectPrograms {
  private static final int STATEMENTS = 70;
  private static final List<String> INTEGERS = List.of("i8", "i16", "i32", "i64");

  private final Random random;
  private final RandomClasses classes;
  private final StringBuilder text = new StringBuilder();
  private final int sums;

  /** The type last made for each reference. Tests that aim at it mostly succeed. */
  private final String[] likely;

  private int names;

  private RandomObjectPrograms(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    classes = new RandomClasses(random);
    sums = 2 + random.nextInt(12);
    likely = new String[3 + random.nextInt(16)];
  }

  public static String text(long seed) {
    return new RandomObjectPrograms(seed).program();
  }

  private String program() {
    line("func @main() {\n^entry:\n%round = copy i64 0");
    for (int i = 0; i < sums; i++) {
      line("%n" + i + " = copy i64 " + random.nextLong());
    }
    for (int i = 0; i < likely.length; i++) {
      line("%o" + i + " = copy Object null");
      make(i);
    }
    line("jump ^loop\n^loop:");
    for (int i = 0; i < STATEMENTS; i++) {
      statement(random.nextInt(likely.length));
    }
    line("print " + IntStream.range(0, sums).mapToObj(i -> "%n" + i).collect(joining(", ")));
    line(
        "%round = add i64 %round, 1\n%again = lt i64 %round, 4\nbranch %again, ^loop, ^end\n^end:");
    int checked = random.nextInt(likely.length);
    String against = random.nextInt(4) > 0 ? typeFor(checked) : anyObject();
    line(
        (against.startsWith("%") ? "check.elemtype" : "check.cast")
            + " %o"
            + checked
            + ", "
            + against);
    line("return\n}");
    return classes.text() + "class trap.null {\n}\nclass trap.cast {\n}\n" + text;
  }

  private void statement(int index) {
    String object = "%o" + index;
    switch (random.nextInt(12)) {
      case 0 -> make(index);
      case 1 -> observe("bool", value("instanceof " + object + ", " + typeFor(index)));
      case 2 -> observe("Object", value("astype " + object + ", " + typeFor(index)));
      case 3 -> {
        String odd = produce("bool");
        line(object + " = select Object " + odd + ", " + object + ", " + anyObject());
      }
      case 4 -> accessStatic();
      case 5 -> attempt(index);
      default -> guarded(object, typeFor(index));
    }
  }

  /** What is caught takes the place of a reference. */
  private void attempt(int index) {
    String object = "%o" + index;
    String end = "^end" + names++;
    String handler = "^failed" + names++;
    String risk =
        switch (random.nextInt(4)) {
          case 0 -> "check.null " + value("astype " + object + ", " + typeFor(index));
          case 1 -> "check.cast " + object + ", " + typeFor(index);
          case 2 -> "check.elemtype " + object + ", " + anyObject();
          default -> "throw " + object;
        };
    line(risk + " to " + end + " unwind " + handler + "\n" + handler + ":");
    String caught = value("catch");
    observe("Object", caught);
    observe(
        "bool", value("instanceof " + caught + ", trap." + classes.pick(List.of("null", "cast"))));
    line(
        (random.nextInt(4) == 0 ? anyObject() + " = copy Object " + caught + "\n" : "")
            + "jump "
            + end
            + "\n"
            + end
            + ":");
  }

  private void make(int index) {
    if (random.nextInt(5) < 3) {
      likely[index] = classes.anyClass();
      line("%o" + index + " = new " + likely[index]);
      return;
    }
    String base = random.nextBoolean() ? classes.pick(RandomClasses.SCALARS) : classes.anyName();
    String element = base + (random.nextInt(4) == 0 ? "[]" : "");
    likely[index] = element + "[]";
    String type = classes.pick(INTEGERS);
    String spare = value("and " + type + " " + produce(type) + ", 3");
    line(
        "%o" + index + " = newarray " + element + " " + value("add " + type + " " + spare + ", 1"));
  }

  /** Mostly a supertype of what the reference is likely to hold. */
  private String typeFor(int index) {
    String type = likely[random.nextInt(5) == 0 ? random.nextInt(likely.length) : index];
    String base = type.replace("[]", "");
    if (random.nextInt(8) == 0) {
      return classes.anyName() + "[]".repeat(random.nextInt(3));
    }
    if (RandomClasses.SCALARS.contains(base) || random.nextBoolean()) {
      return type;
    }
    return classes.pick(classes.shape(base).ancestors()) + type.substring(base.length());
  }

  private void guarded(String object, String type) {
    String end = "^end" + names++;
    String tau = when(value("instanceof " + object + ", " + type), end);
    if (random.nextBoolean()) {
      String present = value("check.null " + object);
      tau = value("tau.and " + present + ", " + value("check.cast " + object + ", " + type));
    }
    String target =
        random.nextBoolean() ? object : value("cast " + object + ", " + type + ", " + tau);
    if (type.endsWith("[]")) {
      accessElement(target, type.substring(0, type.length() - 2), tau, end);
    } else {
      accessMembers(target, type, tau);
    }
    line("jump " + end + "\n" + end + ":");
  }

  /** Goes on only if the condition holds, and gives the evidence of that. */
  private String when(String condition, String otherwise) {
    String then = "^then" + names++;
    line("branch " + condition + ", " + then + ", " + otherwise + "\n" + then + ":");
    return value("tau.edge");
  }

  private void accessMembers(String object, String owner, String tau) {
    RandomClasses.Shape shape = classes.shape(owner);
    for (Map.Entry<String, String> field : shape.fields().entrySet()) {
      String place = object + ", " + owner + "." + field.getKey() + ", ";
      if (random.nextBoolean()) {
        observe(field.getValue(), value("getfield " + place + tau));
      } else {
        line("setfield " + place + produce(field.getValue()) + ", " + tau);
      }
    }
    if (!shape.methods().isEmpty()) {
      String method = owner + "." + classes.pick(shape.methods());
      observe("i64", value("callvirt " + method + "(" + object + ", " + anySum() + "), " + tau));
    }
  }

  private void accessStatic() {
    String owner = classes.anyClass();
    for (Map.Entry<String, String> field : classes.shape(owner).statics().entrySet()) {
      String name = owner + "." + field.getKey();
      observe(field.getValue(), value("getstatic " + name));
      line("setstatic " + name + ", " + produce(field.getValue()));
    }
  }

  private void accessElement(String array, String element, String tau, String end) {
    String type = classes.pick(INTEGERS);
    String length = value("length " + type + " " + array + ", " + tau);
    String index = value("urem " + type + " " + produce(type) + ", " + length);
    String inside = value("check.bounds " + type + " " + index + ", " + length);
    String place = " " + array + ", " + index + ", ";
    String taus = tau + ", " + inside;
    boolean ofScalars = RandomClasses.SCALARS.contains(element);
    observe(ofScalars ? element : "Object", value("getelem " + element + place + taus));
    if (ofScalars) {
      line("setelem " + element + place + produce(element) + ", " + taus);
    } else if (classes.isLeaf(element) || random.nextInt(6) == 0) {
      // The array may be one of a subtype and refuse it, which must be rare for runs to be long.
      String stored = anyObject();
      when(value("instanceof " + stored + ", " + element), end);
      String fits = value("check.elemtype " + array + ", " + stored);
      line("setelem Object" + place + stored + ", " + taus + ", " + fits);
    }
  }

  private String produce(String type) {
    return switch (type) {
      case "Object" -> anyObject();
      case "~Object" -> value("compress Object " + anyObject());
      case "bool" -> value("lt i64 " + anySum() + ", " + anySum());
      case "f32", "f64" -> value("itof " + type + " " + anySum());
      case "i64" -> anySum();
      default -> value("trunc " + type + " " + anySum());
    };
  }

  /** Makes the output depend on the value. */
  private void observe(String type, String value) {
    switch (type) {
      case "~Object" -> observe("Object", value("uncompress Object " + value));
      case "Object" -> {
        observe("bool", value("eq Object " + value + ", null"));
        observe("bool", value("ne Object " + value + ", " + anyObject()));
        observe("bool", value("instanceof " + value + ", " + classes.anyName()));
      }
      case "bool" -> observe("i64", value("zext i64 " + value));
      case "f32", "f64" -> observe("i64", value("ftoi i64 " + value));
      case "i64" -> {
        String sum = anySum();
        line(sum + " = add i64 " + value("mul i64 " + sum + ", 31") + ", " + value);
      }
      default -> observe("i64", value("sext i64 " + value));
    }
  }

  private String anyObject() {
    return "%o" + random.nextInt(likely.length);
  }

  private String anySum() {
    return "%n" + random.nextInt(sums);
  }

  private String value(String instruction) {
    String name = "%v" + names++;
    line(name + " = " + instruction);
    return name;
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
