package org.jopt.core.passes.simplify;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.semantics.Evaluation;
import org.jopt.core.transform.Flow;
import org.jspecify.annotations.Nullable;

/** Turns a branch or switch that can only go one way into a jump. */
final class DecidedBranches {
  /** From this block on, a condition has this value. */
  private record Outcome(Block from, Constant value) {}

  private final Flow flow;
  private final Map<Value, Outcome> outcomes = new HashMap<>();

  DecidedBranches(Flow flow) {
    this.flow = flow;
  }

  /** Must be the first edit, since it relies on dominators. */
  void run(Predicate<Block> inScope) {
    Map<Block, Runnable> edits = new LinkedHashMap<>();
    for (Block block : flow.blocks()) {
      learnFromEdgeInto(block);
      Instruction terminator = block.terminator();
      if (inScope.test(block)
          && (terminator.opcode() == Opcode.BRANCH || terminator.opcode() == Opcode.SWITCH)) {
        Value tested = terminator.value(0);
        Value known = valueAt(block, tested);
        Label only = Evaluation.target(terminator, known);
        if (only != null) {
          String why = known == tested ? "it tests a literal" : tested + " is " + known + " here";
          edits.put(block, () -> decide(block, only, why));
        } else if (Collections.frequency(terminator.targets(), terminator.targets().get(0))
            == terminator.targets().size()) {
          edits.put(
              block, () -> decide(block, terminator.targets().get(0), "it has no other target"));
        }
      }
    }
    edits.values().forEach(Runnable::run);
  }

  private void learnFromEdgeInto(Block block) {
    if (flow.predecessors(block).size() != 1 || flow.isHeader(block)) {
      return;
    }
    Instruction branch = flow.predecessors(block).iterator().next().terminator();
    Constant outcome = outcomeOnEdge(branch, block);
    if (outcome != null
        && flow.variables().isStable(branch.value(0))
        && valueAt(block, branch.value(0)) instanceof Variable condition) {
      outcomes.put(condition, new Outcome(block, outcome));
    }
  }

  /** What the condition of a branch is when it goes to this block; null if that says nothing. */
  static @Nullable Constant outcomeOnEdge(Instruction terminator, Block target) {
    if (terminator.opcode() != Opcode.BRANCH) {
      return null;
    }
    List<Label> targets = terminator.targets();
    return targets.get(0).equals(targets.get(1))
        ? null
        : Constant.ofBool(targets.get(0).equals(target.label()));
  }

  private Value valueAt(Block block, Value tested) {
    Outcome outcome = outcomes.get(tested);
    return outcome != null && flow.dominates(outcome.from(), block) ? outcome.value() : tested;
  }

  private void decide(Block block, Label only, String why) {
    Instruction old = block.terminator();
    Block target = flow.function().block(only);
    flow.jump(block, target, flow.passed(block, target));
    flow.done(
        old.origin(), () -> "this %s always goes to %s: %s".formatted(old.opcode(), only, why));
  }
}
