package org.jopt.core.passes.simplify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jopt.core.analysis.StableVariables;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.passes.ssa.SsaConstruction;
import org.jopt.core.semantics.Evaluation;
import org.jopt.core.source.Comments;
import org.jopt.core.transform.Edges;
import org.jopt.core.transform.Flow;
import org.jopt.core.transform.ParallelCopy;
import org.jopt.core.values.ValueNumbers;
import org.jspecify.annotations.Nullable;

/**
 * Where a predecessor already decides a small block's branch, as the left side of C's {@code &&}
 * does, it goes straight to the outcome and takes along what is needed of the block.
 */
final class JumpThreading {
  private static final int MOST_INSTRUCTIONS = 4;

  /** Each edge into a switch searches its cases, so their product is bounded. */
  private static final int MOST_COMPARISONS = 1_000_000;

  private final Flow flow;
  private final Set<Variable> duplicated = new HashSet<>();

  private JumpThreading(Flow flow) {
    this.flow = flow;
  }

  /** Tells whether anything changed. */
  static boolean run(Flow flow, Predicate<Block> inScope) {
    JumpThreading threading = new JumpThreading(flow);
    List<Block> decidable = flow.blocks().stream().filter(inScope).filter(threading::fits).toList();
    for (Block block : decidable) {
      Set<Variable> escaping = threading.escaping(block);
      for (Block predecessor : List.copyOf(flow.predecessors(block))) {
        Label outcome = threading.outcome(predecessor, block);
        if (outcome != null && !outcome.equals(block.label())) {
          threading.thread(predecessor, block, flow.function().block(outcome), escaping);
        }
      }
    }
    boolean changed = flow.finish();
    if (!threading.duplicated.isEmpty() && flow.variables().areAll()) {
      SsaConstruction.repair(flow.function(), threading.duplicated::contains);
    }
    return changed;
  }

  /** Going past a header would give its loop a second entry. */
  private boolean fits(Block block) {
    Opcode last = block.terminator().opcode();
    return (last == Opcode.BRANCH || last == Opcode.SWITCH)
        && !flow.isHeader(block)
        && flow.predecessors(block).size() > 1
        && (long) flow.predecessors(block).size() * block.terminator().values().size()
            <= MOST_COMPARISONS
        && body(block).size() <= MOST_INSTRUCTIONS
        && body(block).stream().allMatch(ValueNumbers::isComputation);
  }

  private static List<Instruction> body(Block block) {
    return block.instructions().subList(block.phiCount(), block.instructions().size() - 1);
  }

  /** The variables that the block assigns and that may be read after it. */
  private Set<Variable> escaping(Block block) {
    Map<Variable, Integer> readsHere = new HashMap<>();
    block.instructions().stream()
        .filter(each -> !each.isPhi())
        .forEach(each -> each.uses().forEach(read -> readsHere.merge(read, 1, Integer::sum)));
    StableVariables variables = flow.variables();
    return block.instructions().stream()
        .flatMap(each -> each.results().stream())
        .filter(
            result ->
                !variables.isStable(result)
                    || variables.readCount(result) > readsHere.getOrDefault(result, 0))
        .collect(Collectors.toSet());
  }

  private @Nullable Label outcome(Block predecessor, Block block) {
    Instruction edge = predecessor.terminator();
    if (edge.opcode() != Opcode.JUMP && edge.opcode() != Opcode.BRANCH) {
      return null;
    }
    Map<Value, Value> atEnd = new HashMap<>();
    predecessor.instructions().forEach(each -> evaluate(each, atEnd));
    Constant taken = DecidedBranches.outcomeOnEdge(edge, block);
    if (taken != null && edge.value(0) instanceof Variable condition) {
      atEnd.put(condition, taken);
    }
    Map<Value, Value> known = new HashMap<>(atEnd);
    List<Value> passed = flow.passed(predecessor, block);
    List<Instruction> phis = block.phis();
    for (int i = 0; i < passed.size(); i++) {
      learn(phis.get(i).result(), atEnd.getOrDefault(passed.get(i), passed.get(i)), known);
    }
    body(block).forEach(each -> evaluate(each, known));
    Value tested = block.terminator().value(0);
    return Evaluation.target(block.terminator(), known.getOrDefault(tested, tested));
  }

  private static void evaluate(Instruction instruction, Map<Value, Value> known) {
    Value result =
        Evaluation.covers(instruction.opcode())
            ? Evaluation.of(instruction.mapValues(value -> known.getOrDefault(value, value)))
            : null;
    for (Variable variable : instruction.results()) {
      learn(variable, result, known);
    }
  }

  private static void learn(Variable variable, @Nullable Value value, Map<Value, Value> known) {
    if (value instanceof Constant) {
      known.put(variable, value);
    } else {
      known.remove(variable);
    }
  }

  private void thread(Block from, Block past, Block to, Set<Variable> escaping) {
    List<Instruction> needed = needed(from, past, escaping);
    needed.forEach(each -> duplicated.addAll(each.results()));
    List<Value> passed = flow.passed(past, to);
    Block source = from;
    if (flow.jumpTarget(from) == null) {
      source = flow.function().addBlockAfter(from, past.label().name(), past.origin());
      source.instructions().add(Instruction.jump(past.label(), past.terminator().origin()));
      Edges.retarget(from, past, source);
      flow.disconnect(from, past);
      flow.connect(from, source, List.of());
    }
    source.addBeforeTerminator(needed);
    flow.jump(source, to, passed);
    flow.done(
        past.terminator().origin(),
        () -> "from %s this always goes to %s, so %s goes there".formatted(from, to, from));
  }

  private List<Instruction> needed(Block from, Block past, Set<Variable> escaping) {
    List<Value> passed = flow.passed(from, past);
    List<Instruction> phis = new ArrayList<>(past.phis());
    for (int i = 0; i < phis.size(); i++) {
      phis.set(
          i, phis.get(i).withOperands(List.of(new Operand.Incoming(from.label(), passed.get(i)))));
    }
    List<Instruction> all = ParallelCopy.onEdge(phis, from.label()).sequence(flow.function());
    all.addAll(body(past));
    Set<Variable> wanted = new HashSet<>(escaping);
    Deque<Instruction> needed = new ArrayDeque<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      Instruction each = all.get(i);
      if (each.hasEffect() || wanted.contains(each.result())) {
        wanted.addAll(each.uses());
        needed.push(each.withComments(Comments.NONE));
      }
    }
    return List.copyOf(needed);
  }
}
