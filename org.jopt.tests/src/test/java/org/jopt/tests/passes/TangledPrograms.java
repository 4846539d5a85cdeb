package org.jopt.tests.passes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Small programs that are hard on passes: few variables, reassigned and mixed with phis, in a
 * random graph, with loads and divisions that may fault. Some runs are undefined.
 */
final class TangledPrograms {
  private static final int VARIABLES = 7;

  private final Random random;
  private final List<String> lines = new ArrayList<>();
  private final List<String> computed = new ArrayList<>();

  // A third of the programs have objects, and another third immutable data.
  private final @Nullable TangledObjects objects;
  private final boolean hasConstants;

  // Half of each kind have handlers.
  private final boolean hasExceptions;
  private final BitSet handlers = new BitSet();

  private TangledPrograms(long seed) {
    random = new Random(seed);
    objects = seed % 3 == 1 ? new TangledObjects(random) : null;
    hasConstants = seed % 3 == 2;
    hasExceptions = seed % 2 == 1;
  }

  /** Its {@code @main} takes two integers, and calls {@code @tangle} with them. */
  static String text(long seed) {
    return new TangledPrograms(seed).program();
  }

  /** By block, its successors. A handler can only be the second. */
  private int[][] graph() {
    int count = 2 + random.nextInt(7);
    for (int i = hasExceptions ? 1 + count / 4 : 0; i > 0; i--) {
      handlers.set(1 + random.nextInt(count - 1));
    }
    int[] unwinds = handlers.stream().toArray();
    int[][] targets = new int[count][];
    for (int block = 0; block < count; block++) {
      int next = handlers.nextClearBit(random.nextInt(5) == 0 ? random.nextInt(count) : block + 1);
      int other =
          hasExceptions && random.nextInt(3) == 0
              ? unwinds[random.nextInt(unwinds.length)]
              : random.nextInt(count + 1);
      targets[block] = random.nextInt(3) == 0 ? new int[] {next} : new int[] {next, other};
    }
    return targets;
  }

  private String program() {
    int[][] targets = graph();
    int count = targets.length;
    lines.add("data @g = i64 1, 2, 3, 0\nreadonly @r = i64 5, 0, 7, 8");
    lines.add("func @poke(%p: ptr) -> i64 {\n^e:\n%x = load i64 [%p]\n%x = add i64 %x, 1");
    lines.add("store i64 %x, [%p]\nreturn %x\n}");
    lines.add("func @tangle(%a: i64, %b: i64) {\n^entry:\n%fuel = copy i64 24");
    lines.add("%s = slot 32\nmemfill %s, 0, 32\n%h = alloc 32\nmemfill %h, 1, 32");
    lines.add("%one = slot 16\nmemfill %one, 3, 16\n%two = slot 16\nmemcopy %two, @r, 16");
    lines.add("%c = gt i64 %a, 0\n%q = select ptr %c, %s, null\n%p = copy ptr @g");
    for (int i = 0; i < VARIABLES; i++) {
      lines.add("%v" + i + " = copy i64 " + (i % 3));
    }
    if (objects != null) {
      lines.add(0, TangledObjects.CLASSES);
      lines.add(TangledObjects.START);
    }
    if (hasConstants) {
      lines.add(0, TangledConstants.DECLARATIONS);
      lines.add(TangledConstants.START);
    }
    if (hasExceptions) {
      lines.add(0, TangledExceptions.DECLARATIONS);
      lines.add(0, objects == null ? "" : TangledExceptions.OBJECT_DECLARATIONS);
      lines.add(TangledExceptions.START);
    }
    lines.add("jump ^b0");
    for (int block = 0; block < count; block++) {
      block(block, targets);
    }
    lines.add("^b" + count + ":\nprint " + variable() + ", " + variable() + "\nreturn\n}");
    lines.add(
        hasExceptions
            ? TangledExceptions.MAIN
            : "func @main(%a: i64, %b: i64) {\n^entry:\ncall @tangle(%a, %b)\nreturn\n}");
    return String.join("\n", lines);
  }

  private void block(int block, int[][] targets) {
    lines.add("^b" + block + ":");
    List<String> predecessors = new ArrayList<>(block == 0 ? List.of("^entry") : List.of());
    for (int from = 0; from < targets.length; from++) {
      if (Arrays.stream(targets[from]).anyMatch(to -> to == block)) {
        predecessors.add("^b" + from);
      }
    }
    int first = random.nextInt(VARIABLES);
    for (int i = random.nextInt(6) - 3; i > 0 && !predecessors.isEmpty(); i--) {
      String result = "%v" + (first + i) % VARIABLES;
      List<String> operands =
          predecessors.stream()
              .map(from -> "[" + from + ": " + pick(result, value()) + "]")
              .toList();
      lines.add(result + " = phi i64 " + String.join(", ", operands));
    }
    if (objects != null && !predecessors.isEmpty() && random.nextInt(3) == 0) {
      List<String> operands =
          predecessors.stream().map(from -> "[" + from + ": " + objects.circle() + "]").toList();
      lines.add(objects.circle() + " = phi Shape " + String.join(", ", operands));
    }
    if (handlers.get(block)) {
      lines.add(TangledExceptions.handler(random));
    }
    for (int i = random.nextInt(5); i > 0; i--) {
      lines.add(instruction() + (random.nextInt(4) == 0 ? " // note " + lines.size() : ""));
    }
    terminator(block, targets[block]);
  }

  /** Most runs end, since conditions fail once the fuel is gone; the step limit ends the rest. */
  private void terminator(int block, int[] targets) {
    if (targets.length == 1) {
      lines.add("jump ^b" + targets[0]);
      return;
    }
    lines.add("%fuel = sub i64 %fuel, 1");
    if (handlers.get(targets[1])) {
      String risk =
          objects != null && random.nextBoolean()
              ? objects.risk(value())
              : TangledExceptions.terminator(random, variable(), pick(value(), "%fuel"));
      lines.add(risk + " to ^b" + targets[0] + " unwind ^b" + targets[1]);
      return;
    }
    lines.add("%c = gt i64 %fuel, " + pick("0", "0", "20", "%b", "30"));
    int low = Math.min(targets[0], targets[1]);
    lines.add("branch %c, ^b" + low + ", ^b" + (targets[0] + targets[1] - low));
  }

  private String instruction() {
    if (hasConstants && random.nextInt(4) > 0) {
      return TangledConstants.lines(random, variable(), value());
    }
    if (objects != null && random.nextInt(3) > 0) {
      return objects.lines(variable(), value());
    }
    if (!computed.isEmpty() && random.nextInt(4) == 0) {
      // The same again, perhaps after its operands or memory have changed.
      return variable()
          + " = "
          + computed.get(computed.size() - 1 - random.nextInt(Math.min(3, computed.size())));
    }
    return switch (random.nextInt(16)) {
      case 0, 1 -> variable() + " = copy i64 " + value();
      case 2, 3 -> computation(pick("div", "rem") + " i64 " + value() + ", " + value());
      case 4, 5, 6 -> computation("load i64 " + address());
      case 7 -> "store i64 " + value() + ", " + address();
      case 8 ->
          pick("print " + value(), variable() + " = call @poke(" + pick("%p", "%s", "%h") + ")");
      case 9 -> pick("%p = addr " + address(), "%p = copy ptr %s", "memfill %h, 2, 8", "free %h");
      case 10, 11 -> local();
      default -> computation(pick("add", "mul", "sub") + " i64 " + value() + ", " + value());
    };
  }

  /** Overlapping accesses of two slots whose addresses go nowhere else. */
  private String local() {
    String at = pick("[%one", "[%two") + pick("", " + 1", " + 2", " + 4", " + 8") + "]";
    String narrow = pick("i8", "i16", "i32");
    String part = "%as." + narrow;
    return pick(
        "store i64 " + value() + ", " + at,
        variable() + " = load i64 " + at,
        "%s = trunc %s %s\nstore %s %s, %s".formatted(part, narrow, variable(), narrow, part, at),
        "%s = load %s %s\n%s = sext i64 %s".formatted(part, narrow, at, variable(), part),
        "%real = itof f64 " + variable() + "\nstore f64 %real, " + at,
        pick(
                "memcopy %one, %two, ",
                "memcopy %two, %one, ", "memcopy %s, %one, ", "memfill %two, -2, ")
            + pick("3", "8", "16"));
  }

  private String computation(String expression) {
    computed.add(expression);
    return variable() + " = " + expression;
  }

  private String address() {
    return "["
        + pick("%s", "%h", "%p", "%q", "@g", "@r")
        + pick("", "", " + 8", " + 4", " + %a*8")
        + "]";
  }

  private String variable() {
    return "%v" + random.nextInt(VARIABLES);
  }

  private String value() {
    return pick(variable(), variable(), "%a", "%b", Integer.toString(random.nextInt(4)));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
