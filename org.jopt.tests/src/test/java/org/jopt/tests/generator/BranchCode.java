package org.jopt.tests.generator;

import static org.jopt.tests.generator.Kind.BOOL;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Control flow that goes forward. */
final class BranchCode {
  private final Statements statements;
  private final Body body;
  private final Dice dice;

  BranchCode(Statements statements) {
    this.statements = statements;
    body = statements.body;
    dice = body.dice;
  }

  void add() {
    switch (dice.below(13)) {
      case 0, 1, 2 -> fork(statements.scalars.condition(), Join.withPhis(body));
      case 3 -> multiway(dice.of(body.style.scalars));
      case 4, 5 -> decidedByPredecessor();
      case 6 -> maybeAssigned();
      case 7 -> guardedDivision();
      case 8, 9 -> guardedLoad();
      case 10 -> deadEnd();
      default -> leave();
    }
  }

  /** A diamond or a triangle. Gives the results of the phis after it. */
  private List<String> fork(String condition, Join join) {
    List<Join> arms =
        Stream.generate(() -> dice.oneIn(4) ? join : new Join(body)).limit(2).toList();
    body.line("branch %s, %s, %s", condition, arms.get(0).arrive(), arms.get(1).arrive());
    return arms(arms, join);
  }

  private List<String> arms(List<Join> arms, Join join) {
    for (Join arm : arms) {
      if (arm != join && (arm.arrivals() > 0 || dice.oneIn(2))) {
        arm.open();
        statements.addSome(2);
        join.jump();
      }
    }
    return join.open();
  }

  private void multiway(Kind wanted) {
    Kind kind = wanted.isFloat() ? Kind.I32 : wanted;
    boolean dense = kind.isInteger() && dice.oneIn(2);
    String value =
        dense ? body.hidden("rem %s %s, 7", kind, body.operand(kind)) : body.operand(kind);
    Set<String> cases = new LinkedHashSet<>();
    for (int count = dice.below(10); count > 0; count--) {
      cases.add(dense ? "" + (dice.below(12) - 5) : body.literals.scalar(kind));
    }
    Join join = Join.withPhis(body);
    List<Join> arms = List.of(new Join(body), new Join(body), new Join(body), join);
    StringBuilder line = new StringBuilder(dice.of(arms).arrive());
    cases.forEach(each -> line.append(", [%s: %s]".formatted(each, dice.of(arms).arrive())));
    body.line("switch %s %s, %s", kind, value, line);
    arms(arms, join);
  }

  /** A branch on a phi of literals, as C's {@code &&} gives, or on the same condition again. */
  private void decidedByPredecessor() {
    Kind kind = dice.oneIn(2) ? BOOL : dice.of(body.style.integers);
    String literal = body.literals.scalar(kind);
    String first = statements.scalars.condition();
    Join join = Join.withPhis(body);
    join.add(kind, same -> dice.either(literal, body.operand(kind)));
    List<String> phis = fork(first, join);
    String flag = phis.get(phis.size() - 1);
    if (dice.oneIn(3)) {
      statements.scalars.arithmetic(kind);
    }
    String second =
        kind == BOOL
            ? flag
            : body.hidden("%s %s %s, %s", dice.word(ScalarCode.COMPARISONS), kind, flag, literal);
    fork(dice.oneIn(4) ? first : second, Join.withPhis(body));
  }

  /** A variable that only one path assigns. */
  private void maybeAssigned() {
    Kind kind = dice.of(body.style.scalars);
    String condition = statements.scalars.condition();
    Join done = new Join(body);
    body.when(condition, done);
    String variable = body.hidden("copy %s %s", kind, body.operand(kind));
    done.enter();
    body.declare(variable, kind, true);
    body.assign(kind, "select %s %s, %s, %s", kind, condition, body.operand(kind), variable);
  }

  private void guardedDivision() {
    Kind kind = dice.of(body.style.integers);
    body.invariant = true;
    String divisor = body.hidden("and %s %s, %s", kind, body.operand(kind), dice.word("1 -1 6"));
    String dividend = body.operand(kind);
    body.invariant = false;
    String opcode = dice.word(ScalarCode.DIVISIONS);
    guarded(
        body.hidden("ne %s %s, 0", kind, divisor),
        kind,
        "%s %s %s, %s".formatted(opcode, kind, dividend, divisor));
  }

  private void guardedLoad() {
    Kind kind = dice.of(body.style.integers);
    body.invariant = true;
    String present = statements.scalars.condition();
    String pointer = body.hidden("select ptr %s, %s, null", present, body.operand(Kind.PLACE));
    body.invariant = false;
    guarded(present, kind, "load %s [%s + %s]".formatted(kind, pointer, dice.word("0 8")));
  }

  /** Code that would fault if it rose above its guard, which may be a loop's own test. */
  private void guarded(String condition, Kind kind, String risky) {
    if (dice.oneIn(2)) {
      new LoopCode(statements).addOnlyIf(condition, new Body.Expression(kind, risky));
      return;
    }
    Join done = Join.withPhis(body);
    body.when(condition, done);
    String evidence = dice.oneIn(2) ? ", " + body.hidden(dice.word("tau.edge tau.point")) : "";
    body.line("print %s", body.compute(kind, "%s%s", risky, evidence));
    statements.addSome(2);
    done.enter();
  }

  private void deadEnd() {
    Kind kind = dice.of(body.style.integers);
    Join done = new Join(body);
    body.when(
        body.hidden("eq %s %s, 0", kind, body.hidden("or %s %s, 2", kind, body.operand(kind))),
        done);
    body.line(dice.word("breakpoint crash"));
    body.line("unreachable");
    done.open();
  }

  /** Leaves a loop, its trip or the function. */
  private void leave() {
    String condition = statements.scalars.condition();
    LoopCode.WayOut way = body.recall(LoopCode.WayOut.class).orElse(null);
    Join stay = new Join(body);
    if (way != null) {
      body.line("branch %s, %s, %s", condition, way.target().arrive(), stay.arrive());
    } else {
      body.when(condition, stay);
      body.show(0, true);
      statements.calls.addReturn();
    }
    stay.open();
  }
}
