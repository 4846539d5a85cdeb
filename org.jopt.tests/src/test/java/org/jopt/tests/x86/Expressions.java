package org.jopt.tests.x86;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random program of values that are assigned once and mostly read once, as folding needs. */
final class Expressions {
  private static final List<Integer> WIDTHS = List.of(8, 16, 32, 64);
  private static final List<String> BINARY =
      List.of("add", "add", "sub", "mul", "and", "or", "xor", "shl", "shr", "ushr");
  private static final List<String> RELATIONS = List.of("eq", "ne", "lt", "ge", "ult", "ugt");
  private static final long[] LITERALS = {
    0, 1, 2, 3, 5, 9, 31, -1, -128, 127, 0xFF, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFFL, Integer.MIN_VALUE
  };
  private static final int BYTES = 64;

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, List<String>> made = new HashMap<>();
  private int variables;

  private Expressions(int seed) {
    random = new Random(seed);
  }

  static String program(int seed, int statements) {
    Expressions program = new Expressions(seed);
    program.line("func @main() {\n^entry:\n%p = slot " + BYTES);
    for (int offset = 0; offset < BYTES; offset += Long.BYTES) {
      program.line("store i64 " + program.random.nextLong() + ", [%p + " + offset + "]");
    }
    for (int i = 0; i < statements; i++) {
      program.statement();
    }
    return program.text + "return\n}\n";
  }

  private void statement() {
    int width = pick(WIDTHS);
    if (random.nextInt(4) == 0) {
      update(width);
    } else {
      line("print " + value(width, 4));
    }
  }

  private void update(int width) {
    String place = address(1);
    String old = assign(width, "load i" + width + " " + place);
    String other = operand(width, 1);
    String both = random.nextBoolean() ? old + ", " + other : other + ", " + old;
    String changed = assign(width, pick(BINARY) + " i" + width + " " + both);
    line("store i" + width + " " + changed + ", " + place);
    // Keeps the memory from running down to zeros.
    line("store i64 " + random.nextLong() + ", " + address(0));
    line("print " + assign(64, "load i64 " + place));
  }

  private String value(int width, int depth) {
    String type = " i" + width + " ";
    List<String> earlier = made.getOrDefault(width, List.of());
    int choice = depth <= 0 ? random.nextInt(2) : random.nextInt(12);
    if (choice == 0 && !earlier.isEmpty() && random.nextBoolean()) {
      return earlier.get(earlier.size() - 1 - random.nextInt(Math.min(earlier.size(), 20)));
    } else if (depth > 1 && random.nextInt(12) == 0) {
      update(pick(WIDTHS));
    }
    return assign(
        width,
        switch (choice) {
          case 0, 1 -> "load" + type + address(depth);
          case 2, 3, 4, 5 -> conversion(width, depth);
          case 6 ->
              "select"
                  + type
                  + test(depth)
                  + ", "
                  + operand(width, depth)
                  + ", "
                  + operand(width, depth);
          case 7 ->
              random.nextBoolean()
                  ? "zext" + type + test(depth)
                  : "neg" + type + value(width, depth - 1);
          default -> pick(BINARY) + type + value(width, depth - 1) + ", " + operand(width, depth);
        });
  }

  private String conversion(int width, int depth) {
    int from = pick(WIDTHS);
    String opcode = from == width ? "not" : from > width ? "trunc" : pick(List.of("sext", "zext"));
    return opcode + " i" + width + " " + value(from, depth - 1);
  }

  private String test(int depth) {
    int width = pick(WIDTHS);
    return assign(
        1,
        pick(RELATIONS)
            + " i"
            + width
            + " "
            + value(width, depth - 1)
            + ", "
            + operand(width, depth));
  }

  private String operand(int width, int depth) {
    int unused = Long.SIZE - width;
    return random.nextBoolean()
        ? value(width, depth - 1)
        : Long.toString(LITERALS[random.nextInt(LITERALS.length)] << unused >> unused);
  }

  private String address(int depth) {
    if (depth <= 0 || random.nextBoolean()) {
      return "[%p + " + random.nextInt(BYTES - Long.BYTES) + "]";
    }
    String small = assign(64, "and i64 " + value(64, depth - 1) + ", 3");
    String index = assign(64, pick(List.of("add", "shl", "mul")) + " i64 " + small + ", 2");
    String base = assign(0, "addr [%p + " + random.nextInt(4) + "]");
    return "[" + base + " + " + index + "*" + (1 + random.nextInt(4)) + "]";
  }

  private String assign(int width, String expression) {
    String name = "%v" + variables++;
    line(name + " = " + expression);
    made.computeIfAbsent(width, unused -> new ArrayList<>()).add(name);
    return name;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
