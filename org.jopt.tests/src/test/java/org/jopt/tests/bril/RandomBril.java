package org.jopt.tests.bril;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A random function that mixes sets, gets and phis in any position with reassignments and arbitrary
 * jumps, and a direct evaluation of it by Bril's rules.
 */
final class RandomBril {
  static final List<String> DEFINED = List.of("add", "set", "set", "set", "get", "phi", "print");
  static final List<String> WITH_UNDEF =
      Stream.concat(DEFINED.stream(), Stream.of("undef", "id", "id", "get")).toList();
  static final String FAILS = "fails";

  private static final List<String> NAMES = List.of("a", "b", "c", "d");
  private static final int BLOCKS = 4;

  /** An instruction whose destination, or shadow, is the target. */
  private record Line(String op, String target, List<String> arguments) {}

  private final List<List<Line>> blocks = new ArrayList<>();

  /** For each block, where it goes while there is fuel; after that it falls through. */
  private final List<Integer> jumps = new ArrayList<>();

  RandomBril(Random random, List<String> operations) {
    Supplier<String> name = () -> NAMES.get(random.nextInt(NAMES.size()));
    for (int block = 0; block < BLOCKS; block++) {
      List<Line> lines = new ArrayList<>();
      for (int count = random.nextInt(7); count > 0; count--) {
        String op = operations.get(random.nextInt(operations.size()));
        lines.add(new Line(op, name.get(), Stream.generate(name).limit(BLOCKS + 1).toList()));
      }
      blocks.add(lines);
      jumps.add(random.nextInt(BLOCKS));
    }
  }

  String text() {
    StringBuilder text = new StringBuilder("@main {\n.start: one = const 1; fuel = const 6;\n");
    for (int i = 0; i < NAMES.size(); i++) {
      text.append("%1$s = const %2$s; set %1$s %1$s;\n".formatted(NAMES.get(i), i + 1));
    }
    for (int block = 0; block < BLOCKS; block++) {
      text.append(".b").append(block).append(":\n");
      blocks.get(block).forEach(line -> text.append(spell(line)).append(";\n"));
      text.append(
          "fuel = sub fuel one; go = ge fuel one; br go .b%s .b%s;\n"
              .formatted(jumps.get(block), block + 1));
    }
    return text + ".b" + BLOCKS + ": print a b c d; }";
  }

  private static String spell(Line line) {
    List<String> arguments = line.arguments();
    return switch (line.op()) {
      case "add" -> line.target() + " = add " + arguments.get(0) + " " + arguments.get(1);
      case "set" -> "set " + line.target() + " " + arguments.get(0);
      case "undef" -> line.target() + ": int = undef";
      case "id" -> line.target() + " = id " + arguments.get(0);
      case "get" -> line.target() + " = get";
      case "phi" ->
          line.target() + " = phi " + String.join(" ", arguments) + " .start .b0 .b1 .b2 .b3";
      default -> "print " + line.target();
    };
  }

  /** The printed numbers, with spaces between them, and {@link #FAILS} at a use of undef. */
  String evaluate() {
    Map<String, Long> values = new HashMap<>();
    NAMES.forEach(name -> values.put(name, NAMES.indexOf(name) + 1L));
    Map<String, Long> shadows = new HashMap<>(values);
    StringJoiner printed = new StringJoiner(" ");
    int previous = -1;
    int block = 0;
    for (int fuel = 5; block < BLOCKS; fuel--) {
      for (Line line : blocks.get(block)) {
        List<Long> operands = line.arguments().stream().map(values::get).toList();
        boolean usesUndef =
            line.op().equals("add")
                ? operands.subList(0, 2).contains(null)
                : line.op().equals("print") && values.get(line.target()) == null;
        if (usesUndef) {
          return printed.add(FAILS).toString();
        }
        switch (line.op()) {
          case "undef" -> values.remove(line.target());
          case "id" -> values.put(line.target(), operands.get(0));
          case "add" -> values.put(line.target(), operands.get(0) + operands.get(1));
          case "set" -> shadows.put(line.target(), operands.get(0));
          case "get" -> values.put(line.target(), shadows.get(line.target()));
          case "phi" -> values.put(line.target(), operands.get(previous + 1));
          default -> printed.add(String.valueOf(values.get(line.target())));
        }
      }
      previous = block;
      block = fuel >= 1 ? jumps.get(block) : block + 1;
    }
    if (NAMES.stream().anyMatch(name -> values.get(name) == null)) {
      return printed.add(FAILS).toString();
    }
    NAMES.forEach(name -> printed.add(String.valueOf(values.get(name))));
    return printed.toString();
  }
}
