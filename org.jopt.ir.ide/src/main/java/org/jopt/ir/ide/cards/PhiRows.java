package org.jopt.ir.ide.cards;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Origin;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.ide.view.Reaching;

/** Says which definitions meet in a phi, and which end there. */
final class PhiRows {
  private static final int MOST_OPERANDS = 12;

  private PhiRows() {}

  static void add(Card card, FunctionView view, Instruction phi) {
    List<Operand.Incoming> operands = phi.incoming();
    for (int i = 0; i < Math.min(operands.size(), MOST_OPERANDS); i++) {
      Operand.Incoming incoming = operands.get(i);
      card.row("From " + incoming.from(), incoming.value() + source(view, phi, i));
    }
    if (operands.size() > MOST_OPERANDS) {
      card.row("From elsewhere", (operands.size() - MOST_OPERANDS) + " more");
    }
  }

  /** A phi reads on the edges into its block, so its operands end before the block begins. */
  static void addDying(Card card, FunctionView view, Instruction phi, List<Variable> dying) {
    card.list(
        "Dies on the way here",
        phi.incoming().stream()
            .filter(each -> each.value() instanceof Variable read && dying.contains(read))
            .filter(each -> view.facts().cfg().isReachable(each.from().id()))
            .map(each -> each.value() + " (from " + each.from() + ")")
            .toList());
  }

  private static String source(FunctionView view, Instruction phi, int position) {
    Operand.Incoming incoming = phi.incoming().get(position);
    if (!view.facts().cfg().isReachable(incoming.from().id())) {
      return ", but no path leads there";
    }
    Reaching reaching = Reaching.at(view, phi, position);
    List<String> places = new ArrayList<>();
    for (Origin origin : reaching.origins()) {
      boolean isParameter = origin.line() == view.function().origin().line();
      places.add((isParameter ? "the parameter on " : "assigned on ") + view.lineOf(origin));
    }
    if (reaching.orZero()) {
      places.add("zero where nothing assigns it");
    }
    return places.isEmpty() ? "" : ", " + Card.join(places, " or ", MOST_OPERANDS);
  }
}
