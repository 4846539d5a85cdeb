package org.jopt.tests.generator;

import java.util.ArrayList;
import java.util.List;

/** Blocks that go to each other at random, often irreducibly, until their fuel is used up. */
final class Tangle {
  private final Statements statements;
  private final Body body;
  private final Dice dice;
  private final List<Join> knots = new ArrayList<>();
  private final List<Join> handlers = new ArrayList<>();

  Tangle(Statements statements) {
    this.statements = statements;
    body = statements.body;
    dice = body.dice;
  }

  void add() {
    String fuel = body.hidden("copy i64 %s", 1 + dice.below(6));
    String condition = statements.scalars.condition();
    for (int count = 2 + dice.below(3); count >= 0; count--) {
      knots.add(dice.oneIn(2) ? Join.withPhis(body) : new Join(body));
      boolean mayCatch = body.style.has(Style.Theme.EXCEPTIONS) && knots.size() > 1 && count > 0;
      if (mayCatch && dice.oneIn(3)) {
        handlers.add(knots.get(knots.size() - 1));
      }
    }
    Join done = knots.get(knots.size() - 1);
    Join other = dice.oneIn(2) ? knots.get(0) : plain(0);
    body.line("branch %s, %s, %s", condition, knots.get(0).arrive(), other.arrive());
    body.loopDepth++;
    for (int i = 0; knots.get(i) != done; i++) {
      knots.get(i).open();
      if (handlers.contains(knots.get(i))) {
        statements.handlers.addCatch();
      }
      statements.addSome(2);
      boolean mayGoBack = dice.below(3) > 0;
      if (mayGoBack) {
        body.line("%s = sub i64 %1$s, 1", fuel);
        body.when(body.hidden("gt i64 %s, 0", fuel), done);
      }
      leave(knots.get(i + 1), mayGoBack ? 0 : i + 1);
    }
    body.loopDepth--;
    done.open();
  }

  /** One edge goes to the next knot, so that each has a way in; none goes before the earliest. */
  private void leave(Join next, int earliest) {
    Join other = dice.of(knots.subList(earliest, knots.size()));
    if (handlers.contains(next)) {
      statements.handlers.addRisk(plain(earliest), next);
    } else if (handlers.contains(other)) {
      statements.handlers.addRisk(next, other);
    } else if (dice.oneIn(5)) {
      next.jump();
    } else {
      body.line("branch %s, %s, %s", statements.scalars.condition(), other.arrive(), next.arrive());
    }
  }

  private Join plain(int earliest) {
    return dice.of(knots.stream().skip(earliest).filter(each -> !handlers.contains(each)).toList());
  }
}
