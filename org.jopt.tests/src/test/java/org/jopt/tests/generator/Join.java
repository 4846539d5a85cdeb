package org.jopt.tests.generator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A block where paths meet, with random phis. Edges may arrive before or after it is written. */
final class Join {
  /** One phi, which gains an operand with each edge. */
  private static final class Phi {
    private final Kind kind;
    private final Function<Kind, String> source;
    private final Map<String, String> incoming = new LinkedHashMap<>();
    private String result = "";

    Phi(Kind kind, Function<Kind, String> source) {
      this.kind = kind;
      this.source = source;
    }

    @Override
    public String toString() {
      return incoming.entrySet().stream()
          .map(each -> "[" + each.getKey() + ": " + each.getValue() + "]")
          .collect(Collectors.joining(", ", "  " + result + " = phi " + kind + " ", ""));
    }
  }

  private final Body body;
  private final String label;
  private final List<Phi> phis = new ArrayList<>();
  private final int mark;
  private int arrivals;

  /** Without phis. What is learnt from now on is forgotten when it opens. */
  Join(Body body) {
    this.body = body;
    label = body.label();
    mark = body.mark();
  }

  static Join withPhis(Body body) {
    Join join = new Join(body);
    Dice dice = body.dice;
    // One kind throughout makes phis that swap.
    List<Kind> kinds = dice.oneIn(2) ? List.of(dice.of(body.style.kinds)) : body.style.kinds;
    for (int count = dice.below(body.style.crowded && dice.oneIn(3) ? 24 : 3); count > 0; count--) {
      join.add(dice.of(kinds), body::operand);
    }
    return join;
  }

  /** Adds a phi, which takes its operands from the source. */
  void add(Kind kind, Function<Kind, String> source) {
    phis.add(new Phi(kind, source));
  }

  /** The same for a phi that no other code is to know of. */
  void addHidden(String result, Kind kind, Function<Kind, String> source) {
    add(kind, source);
    phis.get(phis.size() - 1).result = result;
  }

  /** Notes an edge from the current block, and gives the label for it. */
  String arrive() {
    arrivals++;
    phis.forEach(
        phi -> phi.incoming.computeIfAbsent(body.block(), b -> phi.source.apply(phi.kind)));
    return label;
  }

  void jump() {
    body.line("jump %s", arrive());
  }

  int arrivals() {
    return arrivals;
  }

  /** Starts the block, knowing only what was known when it was made. Gives the phis' results. */
  List<String> open() {
    body.forgetSince(mark);
    return openKnowingAll();
  }

  List<String> openKnowingAll() {
    body.start(label);
    List<String> results = new ArrayList<>();
    for (Phi phi : phis) {
      phi.result = phi.result.isEmpty() ? body.target(phi.kind, results) : phi.result;
      results.add(phi.result);
      body.lateLine(phi);
    }
    return results;
  }

  /** Goes there from the current block, and on from there. */
  List<String> enter() {
    jump();
    return open();
  }
}
