package org.jopt.tests.generator;

import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.semantics.Arithmetic;

/** One counted loop, with its test at the top or the bottom, and its counter in SSA or not. */
final class LoopCode {
  private static final int MOST_TRIPS = 18;

  /** Where a break or a continue goes. */
  record WayOut(Join target) implements Body.Fact {}

  private final Statements statements;
  private final Body body;
  private final Dice dice;
  private final String counter;
  private Kind kind = Kind.I64;
  private long start;
  private long step = 1;
  private String comparison = "lt";
  private String bound = "";
  private boolean testsFirst;
  private Runnable opening = () -> {};

  LoopCode(Statements statements) {
    this.statements = statements;
    body = statements.body;
    dice = body.dice;
    counter = body.name();
    testsFirst = dice.oneIn(2);
  }

  void add() {
    if (dice.oneIn(3)) {
      chooseOddCounter();
      write(false);
    } else {
      bound = dice.oneIn(2) ? "" + dice.below(6) : body.hidden("and i64 %s, 3", body.operand(kind));
      write(true);
    }
  }

  /** Each trip starts with what the writer writes. */
  void addAround(Runnable writer) {
    opening = writer;
    add();
  }

  /** It makes no trip unless the condition holds, and each trip computes the expression. */
  void addOnlyIf(String condition, Body.Expression risky) {
    bound = body.hidden("select i64 %s, 2, 0", condition);
    testsFirst = true;
    opening = () -> body.compute(risky.kind(), "%s", risky.text());
    write(true);
  }

  /** Of any width, going up or down, and perhaps wrapping on the way. */
  private void chooseOddCounter() {
    kind = dice.of(body.style.integers);
    start = body.literals.integer(kind);
    step = dice.of(List.of(1, 1, -1, 2, -3, 7));
    long last = start + step * (1 + dice.below(body.loopDepth == 0 && dice.oneIn(4) ? 17 : 4));
    bound = Literals.spell(kind, last);
    comparison = dice.word(ScalarCode.COMPARISONS);
    Opcode test = Opcode.named(comparison);
    for (int trip = 1; trip <= MOST_TRIPS; trip++) {
      if (Arithmetic.apply(test, kind.scalar(), bits(start + trip * step), bits(last)) == 0) {
        return;
      }
    }
    comparison = "ne";
  }

  private long bits(long value) {
    return Constant.of(kind.scalar(), value).bits();
  }

  private void write(boolean isIndex) {
    Join head = Join.withPhis(body);
    String next = carry(head, counter, kind, Literals.spell(kind, start));
    boolean walks = isIndex && body.style.has(Style.Theme.MEMORY) && dice.oneIn(3);
    String pointer = body.name();
    String onward = walks ? carry(head, pointer, Kind.PLACE, statements.memory.root()) : "";
    body.loopDepth++;
    head.enter();
    body.declare(counter, kind, false);
    if (walks) {
      body.declare(pointer, Kind.PLACE, false);
    }
    if (testsFirst && dice.oneIn(4)) {
      statements.addSimple();
    }
    Join done = dice.oneIn(3) ? Join.withPhis(body) : new Join(body);
    if (testsFirst) {
      body.when(body.hidden("%s %s %s, %s", comparison, kind, counter, bound), done);
    }
    trip(done, isIndex);
    if (walks) {
      body.line("%s = addr [%s + %s]", onward, pointer, dice.word("1 4 8"));
    }
    body.line("%s = %s %s %s, %s", next, step < 0 ? "sub" : "add", kind, counter, Math.abs(step));
    if (testsFirst) {
      head.jump();
    } else {
      String more = body.hidden("%s %s %s, %s", comparison, kind, next, bound);
      body.line("branch %s, %s, %s", more, head.arrive(), done.arrive());
    }
    body.loopDepth--;
    if (!testsFirst && done.arrivals() == 1) {
      done.openKnowingAll();
    } else {
      done.open();
    }
  }

  /** Gives the variable its first value, and tells what to assign for the next trip. */
  private String carry(Join head, String variable, Kind type, String first) {
    if (dice.below(10) < body.style.reassignments) {
      body.line("%s = copy %s %s", variable, type, first);
      return variable;
    }
    String next = body.name();
    head.addHidden(variable, type, same -> head.arrivals() > 1 ? next : first);
    return next;
  }

  private void trip(Join done, boolean isIndex) {
    int mark = body.mark();
    Join latch = new Join(body);
    body.know(new WayOut(done));
    body.know(new WayOut(latch));
    if (isIndex) {
      body.know(new MemoryCode.Index(counter));
    }
    opening.run();
    for (int count = dice.below(3); count > 0; count--) {
      body.invariant = true;
      statements.addSimple();
      body.invariant = false;
    }
    if (dice.oneIn(4)) {
      body.compute(kind, "mul %s %s, %s", kind, counter, body.operand(kind));
    }
    statements.addSome(3);
    if (dice.oneIn(2)) {
      body.show(mark, false);
    }
    if (latch.arrivals() > 0) {
      latch.enter();
    }
    body.keepOnlyVariablesSince(mark);
  }
}
