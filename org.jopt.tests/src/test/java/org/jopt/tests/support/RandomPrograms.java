package org.jopt.tests.support;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jopt.core.ir.Scalar;

/**
 * Random {@code .jir} programs whose {@code @main} takes no argument. Each one terminates and is
 * free of undefined behaviour, but some trap. They use every scalar opcode and type, memory, calls
 * with many arguments, loops with invariant code, irreducible flow, phis and reassignment. Half of
 * them throw and catch.
 */
public final class RandomPrograms {
  private static final String DATA =
      """
      data @bytes = zero 128
      data @cells = zero 128
      readonly @fixed = i64 1, -2, 3, 0x123456789, -5, 0, 7, 0x7FFFFFFFFFFFFFFF, zero 64
      class trap.zero {
      }
      class trap.bounds {
      }
      """;

  private static final int DEEPEST_NEST = 3;

  private final Random random;
  private final RandomValues values;
  private final RandomInstructions instructions;
  private final StringBuilder text;
  private String block = "^entry";
  private int labels;
  private int loopDepth;
  private final boolean exceptions;
  private boolean mayThrow;

  private RandomPrograms(
      Random random,
      StringBuilder text,
      List<RandomInstructions.Callee> callees,
      boolean traps,
      boolean exceptions) {
    this.exceptions = exceptions;
    this.random = random;
    this.text = text;
    values = new RandomValues(random, text);
    instructions = new RandomInstructions(random, values, callees, traps);
  }

  public static String text(long seed) {
    // Nearby seeds would give java.util.Random nearly the same first numbers.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    StringBuilder text = new StringBuilder(DATA);
    boolean traps = random.nextInt(5) == 0;
    boolean exceptions = random.nextBoolean();
    List<RandomInstructions.Callee> callees = new ArrayList<>();
    for (int count = random.nextInt(4); count > 0; count--) {
      callees.add(
          new RandomPrograms(random, text, callees, traps || exceptions, exceptions)
              .function("@f" + count));
    }
    new RandomPrograms(random, text, callees, traps, exceptions).function("@main");
    return text.toString();
  }

  private RandomInstructions.Callee function(String name) {
    boolean isMain = name.equals("@main");
    mayThrow = exceptions && !isMain;
    instructions.setPlainCalls(mayThrow || !exceptions);
    List<Scalar> types = new ArrayList<>();
    List<String> parameters = new ArrayList<>();
    for (int count = isMain ? 0 : random.nextInt(random.nextBoolean() ? 5 : 28);
        count > 0;
        count--) {
      Scalar type = values.anyType();
      types.add(type);
      parameters.add(values.declare(type, random.nextBoolean()) + ": " + type);
    }
    Scalar result = isMain ? Scalar.I8 : values.anyType();
    text.append("\nfunc %s(%s) -> %s {\n".formatted(name, String.join(", ", parameters), result));
    start("^entry");
    instructions.makeMemory();
    for (int count = random.nextInt(random.nextBoolean() ? 8 : 45); count >= 0; count--) {
      Scalar type = values.anyType();
      String literal = values.literal(type);
      values.line("%s = copy %s %s", values.declare(type, random.nextInt(4) > 0), type, literal);
    }
    statements(8 + random.nextInt(20), 0);
    instructions.finish();
    values.line("return %s", values.operand(result));
    text.append("}\n");
    return new RandomInstructions.Callee(name, types, result);
  }

  private void statements(int count, int depth) {
    for (int i = 0; i < count; i++) {
      switch (depth < DEEPEST_NEST ? random.nextInt(24 + 8 * depth) : -1) {
        case 0 -> diamond(depth + 1);
        case 1 -> whileLoop(depth + 1);
        case 2 -> loopWithPhis(depth + 1);
        case 3 -> multiway(depth + 1);
        case 4 -> tangle();
        case 5 -> maybeAssigned();
        case 6, 7, 8 -> exceptional(depth + 1);
        default -> instructions.add(loopDepth);
      }
    }
  }

  /** Statements whose new variables are forgotten afterwards. Gives an operand for each type. */
  private List<String> nested(int depth, List<Scalar> wanted) {
    int mark = values.mark();
    statements(random.nextInt(7), depth);
    List<String> operands = wanted.stream().map(values::operand).toList();
    values.forgetSince(mark);
    return operands;
  }

  private void exceptional(int depth) {
    if (!exceptions) {
      instructions.add(loopDepth);
    } else if (mayThrow && random.nextInt(5) == 0) {
      maybeThrow();
    } else {
      attempt(depth);
    }
  }

  private void maybeThrow() {
    String raise = label();
    String done = label();
    values.line("branch %s, %s, %s", instructions.condition(), raise, done);
    start(raise);
    values.line("throw %s", random.nextInt(4) == 0 ? "null" : values.hidden("new trap.bounds"));
    start(done);
  }

  /** Several calls, checks and throws that share a handler, with other code between them. */
  private void attempt(int depth) {
    String handler = label();
    String done = label();
    List<Scalar> types = phiTypes();
    List<StringJoiner> incoming = types.stream().map(type -> new StringJoiner(", ")).toList();
    int mark = values.mark();
    for (int count = random.nextInt(3); count >= 0; count--) {
      statements(random.nextInt(3), depth);
      for (int i = 0; i < types.size(); i++) {
        incoming.get(i).add("[" + block + ": " + values.operand(types.get(i)) + "]");
      }
      String next = label();
      instructions.addRisk(loopDepth, " to " + next + " unwind " + handler);
      start(next);
    }
    values.forgetSince(mark);
    values.line("jump %s", done);
    start(handler);
    for (int i = 0; i < types.size(); i++) {
      values.line(
          "%s = phi %s %s", values.declare(types.get(i), true), types.get(i), incoming.get(i));
    }
    String caught = values.hidden("catch");
    values.fresh(
        Scalar.BOOL, "instanceof %s, trap.%s", caught, values.anyOf(List.of("zero", "bounds")));
    values.line("print %s", String.join(", ", values.all()));
    values.forgetSince(mark);
    if (mayThrow && random.nextInt(5) == 0) {
      values.line("throw %s", caught);
    } else {
      values.line("jump %s", done);
    }
    start(done);
  }

  private void diamond(int depth) {
    List<String> arms = List.of(label(), label());
    values.line("branch %s, %s, %s", instructions.condition(), arms.get(0), arms.get(1));
    join(arms, depth);
  }

  private void multiway(int depth) {
    Scalar type = values.anyOf(RandomValues.DISCRETE);
    List<String> arms = List.of(label(), label(), label());
    boolean dense = type.isInteger() && random.nextBoolean();
    String value = values.operand(type);
    if (dense) {
      value = values.fresh(type, "rem %s %s, 7", type, value);
    }
    Set<String> cases = new LinkedHashSet<>();
    for (int count = 2 + random.nextInt(10); count > 0; count--) {
      cases.add(dense ? "" + (random.nextInt(12) - 5) : values.literal(type));
    }
    cases.remove("undef");
    StringBuilder line = new StringBuilder("switch %s %s, %s".formatted(type, value, arms.get(0)));
    Set<String> reached = new LinkedHashSet<>(arms.subList(0, 1));
    for (String each : cases) {
      String arm = values.anyOf(arms);
      reached.add(arm);
      line.append(", [%s: %s]".formatted(each, arm));
    }
    values.line("%s", line);
    join(List.copyOf(reached), depth);
  }

  private void join(List<String> arms, int depth) {
    List<Scalar> types = phiTypes();
    String join = label();
    List<StringJoiner> incoming = types.stream().map(type -> new StringJoiner(", ")).toList();
    for (String arm : arms) {
      start(arm);
      List<String> operands = nested(depth, types);
      for (int i = 0; i < types.size(); i++) {
        incoming.get(i).add("[" + block + ": " + operands.get(i) + "]");
      }
      values.line("jump %s", join);
    }
    start(join);
    for (int i = 0; i < types.size(); i++) {
      Scalar type = types.get(i);
      values.line(
          "%s = phi %s %s", values.declare(type, random.nextBoolean()), type, incoming.get(i));
    }
  }

  private List<Scalar> phiTypes() {
    int count = random.nextInt(8) == 0 ? random.nextInt(30) : random.nextInt(4);
    // One type throughout makes phis that swap.
    Scalar common = values.anyType();
    boolean alike = random.nextBoolean();
    return Stream.generate(() -> alike ? common : values.anyType()).limit(count).toList();
  }

  private void whileLoop(int depth) {
    String head = label();
    String body = label();
    String done = label();
    String counter = values.declare(Scalar.I64, false);
    values.line("%s = copy i64 0", counter);
    values.line("jump %s", head);
    start(head);
    String more = values.hidden("lt i64 %s, %s", counter, random.nextInt(5));
    values.line("branch %s, %s, %s", more, body, done);
    start(body);
    loopBody(depth, List.of());
    if (random.nextInt(4) == 0) {
      String latch = label();
      values.line("branch %s, %s, %s", values.operand(Scalar.BOOL), done, latch);
      start(latch);
    }
    values.line("%s = add i64 %s, 1", counter, counter);
    values.line("jump %s", head);
    start(done);
  }

  private void loopWithPhis(int depth) {
    String head = label();
    String latch = label();
    String done = label();
    List<Scalar> types = phiTypes();
    List<String> initial = types.stream().map(values::operand).toList();
    String before = block;
    values.line("jump %s", head);
    start(head);
    int top = text.length();
    String counter = values.declare(Scalar.I32, false);
    List<String> phis =
        types.stream().map(type -> values.declare(type, random.nextBoolean())).toList();
    List<String> next = loopBody(depth, types);
    values.line("jump %s", latch);
    start(latch);
    String raised = values.hidden("add i32 %s, 1", counter);
    String more = values.hidden("ult i32 %s, %s", raised, random.nextInt(5));
    values.line("branch %s, %s, %s", more, head, done);
    String phi = "  %s = phi %s [" + before + ": %s], [" + latch + ": %s]\n";
    text.insert(top, phi.formatted(counter, Scalar.I32, 0, raised));
    for (int i = 0; i < phis.size(); i++) {
      text.insert(top, phi.formatted(phis.get(i), types.get(i), initial.get(i), next.get(i)));
    }
    start(done);
  }

  private List<String> loopBody(int depth, List<Scalar> wanted) {
    loopDepth++;
    int mark = values.mark();
    for (int count = random.nextInt(3); count > 0; count--) {
      instructions.addInvariant(loopDepth);
    }
    List<String> operands = nested(depth, wanted);
    values.forgetSince(mark);
    loopDepth--;
    return operands;
  }

  /** Blocks that go to each other at random, often irreducibly, until their fuel is used up. */
  private void tangle() {
    List<String> knots = Stream.generate(this::label).limit(2 + random.nextInt(3)).toList();
    String done = label();
    String fuel = values.hidden("copy i64 %s", 1 + random.nextInt(6));
    values.line("branch %s, %s, %s", instructions.condition(), knots.get(0), knots.get(1));
    for (int i = 0; i < knots.size(); i++) {
      start(knots.get(i));
      loopBody(DEEPEST_NEST, List.of());
      String onward = label();
      values.line("%s = sub i64 %s, 1", fuel, fuel);
      values.line("branch %s, %s, %s", values.hidden("gt i64 %s, 0", fuel), onward, done);
      start(onward);
      String following = knots.get((i + 1) % knots.size());
      values.line("branch %s, %s, %s", values.operand(Scalar.BOOL), values.anyOf(knots), following);
    }
    start(done);
  }

  /** A variable that only one path assigns, and a bool that may cross an edge in the flags. */
  private void maybeAssigned() {
    String assign = label();
    String done = label();
    Scalar type = values.anyType();
    String first = values.operand(type);
    String second = values.operand(type);
    String condition = instructions.condition();
    values.line("branch %s, %s, %s", condition, assign, done);
    start(assign);
    String variable = values.declare(type, true);
    values.line("%s = select %s %s, %s, %s", variable, type, condition, first, second);
    values.line("jump %s", done);
    start(done);
    values.assign(type, "select %s %s, %s, %s", type, condition, second, variable);
  }

  private String label() {
    return "^b" + labels++;
  }

  private void start(String label) {
    block = label;
    text.append(label).append(":\n");
  }
}
