package org.jopt.tests.generator;

import static org.jopt.tests.generator.Style.Theme.OBJECTS;

import java.util.List;

/** Throwing and catching. */
final class HandlerCode {
  private final Statements statements;
  private final Body body;
  private final Dice dice;
  private final boolean mayThrow;

  /** What {@code @main} throws ends the run, so it does that less. */
  HandlerCode(Statements statements, boolean mayThrow) {
    this.statements = statements;
    this.mayThrow = mayThrow;
    body = statements.body;
    dice = body.dice;
  }

  void add() {
    if ((mayThrow || body.risksTrap()) && dice.oneIn(3)) {
      String condition = statements.scalars.condition();
      Join done = new Join(body);
      body.when(condition, done);
      body.line("throw %s", thrown());
      done.open();
    } else {
      attempt();
    }
  }

  private String thrown() {
    return dice.oneIn(3)
        ? body.operand(Kind.OBJECT)
        : body.hidden("new %s", dice.word("trap.zero trap.bounds"));
  }

  /** Several calls, checks and throws that share a handler, with other code between them. */
  private void attempt() {
    Join handler = Join.withPhis(body);
    Join done = Join.withPhis(body);
    for (int count = dice.below(2); count >= 0; count--) {
      statements.addSome(1);
      Join next = new Join(body);
      addRisk(next, handler);
      next.openKnowingAll();
    }
    done.jump();
    handler.open();
    String caught = addCatch();
    statements.addSome(1);
    if (mayThrow && dice.oneIn(5)) {
      body.line("throw %s", caught);
      done.open();
    } else {
      done.enter();
    }
  }

  String addCatch() {
    String caught = body.assign(Kind.OBJECT, "catch");
    if (dice.below(3) > 0) {
      String trap = dice.word("zero bounds null cast");
      body.assign(Kind.BOOL, "instanceof %s, trap.%s", caught, trap);
      body.show(0, dice.oneIn(2));
    }
    return caught;
  }

  /** Ends the block with something that may well fail. */
  void addRisk(Join next, Join handler) {
    Kind kind = dice.of(body.style.integers);
    CallCode.Call risk =
        switch (dice.below(body.style.has(OBJECTS) ? 16 : 7)) {
          case 0 -> plain("check.zero %s %s".formatted(kind, body.operand(kind)));
          case 1 ->
              plain(
                  "check.bounds %s %s, %s".formatted(kind, body.operand(kind), body.operand(kind)));
          case 2 -> plain("throw " + thrown());
          case 3, 4, 5, 6 -> statements.calls.risky();
          default -> plain(statements.objects.riskyCheck());
        };
    // A result is assigned on the normal edge only.
    String unwind = handler.arrive();
    String results = statements.calls.results(risk);
    body.line("%s%s to %s unwind %s", results, risk.text(), next.arrive(), unwind);
  }

  private static CallCode.Call plain(String text) {
    return new CallCode.Call(text, List.of());
  }
}
