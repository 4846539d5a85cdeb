package org.jopt.core.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.Cancellation;
import org.jopt.core.analysis.Cfg;
import org.jopt.core.analysis.Dominators;
import org.jopt.core.analysis.Mentions;
import org.jopt.core.analysis.PhiReads;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A function seen as if it were in pruned SSA, without changing it: every read in reachable code
 * has one {@link Definition}. The {@code ssa} pass writes this down; other passes use it to work on
 * reassigned variables as they would on SSA.
 */
public final class SsaForm {
  private final Analyses analyses;
  private final Function function;
  private final Cfg cfg;
  private final Dominators dominators;
  private final List<List<Definition>> joins;

  /** For each instruction, what each of its values reads, and then what each result defines. */
  private final Map<Instruction, @Nullable Definition[]> definitions;

  /** For each variable, definitions down the dominator tree; stale ones go when next looked at. */
  private final List<List<Definition>> stacks = new ArrayList<>();

  public SsaForm(Analyses analyses) {
    this.analyses = analyses;
    function = analyses.function();
    cfg = analyses.cfg();
    dominators = analyses.dominators();
    joins = new ArrayList<>(Collections.nCopies(cfg.size(), List.of()));
    definitions =
        new IdentityHashMap<>(
            function.blocks().stream().mapToInt(block -> block.instructions().size()).sum());
    for (Variable variable : function.variables()) {
      List<Definition> stack = new ArrayList<>(2);
      stack.add(new Definition(Definition.Kind.ENTRY, variable, cfg.entry(), null));
      stacks.add(stack);
    }
    placeJoins();
    joinsAt(cfg.entry())
        .forEach(join -> join.inputs().put(-1, current(join.variable(), cfg.entry())));
    PhiReads phiReads = analyses.mentions().phiReads();
    for (int block : dominators.preorder()) {
      Cancellation.check();
      visit(function.block(block), phiReads);
    }
  }

  public List<Definition> joinsAt(int block) {
    return block < joins.size() ? joins.get(block) : List.of();
  }

  /** What a reachable instruction with one result defines. */
  public Definition definedBy(Instruction instruction) {
    return definedBy(instruction, instruction.result());
  }

  /** What a reachable instruction defines in one of its results. */
  public Definition definedBy(Instruction instruction, Variable result) {
    int position = instruction.values().size() + instruction.results().indexOf(result);
    return requireNonNull(requireNonNull(definitions.get(instruction))[position]);
  }

  /** What one of an instruction's values reads; null if it is no variable, or is never read. */
  public @Nullable Definition read(Instruction instruction, int position) {
    @Nullable Definition[] found = definitions.get(instruction);
    return found == null ? null : found[position];
  }

  private void placeJoins() {
    Mentions mentions = analyses.mentions();
    List<Variable> meeting = function.variables().stream().filter(this::mayMeet).toList();
    if (meeting.isEmpty()) {
      return;
    }
    PhiPlacement placement = new PhiPlacement(cfg, dominators);
    for (Variable variable : meeting) {
      Cancellation.check();
      int[] assigning = mentions.assigningBlocks(variable);
      int[] entered = mentions.blocksEnteredAssigning(variable);
      int[] blocks =
          entered.length == 0
              ? placement.liveIdf(assigning, mentions.exposingBlocks(variable))
              : joinsWithEdges(placement, variable, assigning, entered);
      for (int block : blocks) {
        if (joins.get(block).isEmpty()) {
          joins.set(block, new ArrayList<>(2));
        }
        joins.get(block).add(new Definition(Definition.Kind.JOIN, variable, block, null));
      }
    }
  }

  /** A variable that is in SSA already needs no search. */
  private boolean mayMeet(Variable variable) {
    Mentions mentions = analyses.mentions();
    return !mentions.isInSsa(variable, dominators) && mentions.exposingBlocks(variable).length > 0;
  }

  /** An assignment on an edge acts as one at the top of its target, where it may meet others. */
  private int[] joinsWithEdges(
      PhiPlacement placement, Variable variable, int[] assigning, int[] entered) {
    IntPredicate isLive = block -> analyses.liveness().isLiveIn(variable, block);
    int[] defining = IntStream.concat(Arrays.stream(assigning), Arrays.stream(entered)).toArray();
    IntStream meeting = Arrays.stream(entered).filter(block -> !hasOneWayIn(block)).filter(isLive);
    return IntStream.concat(Arrays.stream(placement.liveIdf(defining, isLive)), meeting)
        .distinct()
        .toArray();
  }

  private boolean hasOneWayIn(int block) {
    return block != cfg.entry() && cfg.predecessors(block).length == 1;
  }

  private void visit(Block block, PhiReads phiReads) {
    int id = block.id();
    if (hasOneWayIn(id)) {
      Block from = function.block(cfg.predecessors(id)[0]);
      for (Variable result : from.terminator().results()) {
        if (Mentions.assignsOnEdge(from, id, result)) {
          push(definedBy(from.terminator(), result));
        }
      }
    }
    joinsAt(id).forEach(this::push);
    for (Instruction instruction : block.instructions()) {
      int position = instruction.values().size();
      if (position == 0 && instruction.results().isEmpty()) {
        continue;
      }
      @Nullable Definition[] found = definitionsOf(instruction);
      for (int i = 0; !instruction.isPhi() && i < position; i++) {
        if (instruction.values().get(i) instanceof Variable variable) {
          found[i] = current(variable, id);
        }
      }
      for (Variable result : instruction.results()) {
        Instruction.Unwind unwind = instruction.unwind();
        int start = unwind == null || unwind.next() == null ? id : unwind.next().id();
        Definition made = new Definition(Definition.Kind.ASSIGNMENT, result, start, instruction);
        found[position++] = made;
        if (unwind == null) {
          push(made);
        }
      }
    }
    for (PhiReads.Read read : phiReads.atEndOf(id)) {
      if (read.value() instanceof Variable variable) {
        definitionsOf(read.phi())[read.position()] = onEdge(block, read.block().id(), variable);
      }
    }
    for (int successor : cfg.successors(id)) {
      for (Definition join : joinsAt(successor)) {
        join.inputs().put(id, onEdge(block, successor, join.variable()));
      }
    }
  }

  private @Nullable Definition[] definitionsOf(Instruction instruction) {
    return definitions.computeIfAbsent(
        instruction, key -> new Definition[key.values().size() + key.results().size()]);
  }

  private Definition onEdge(Block from, int to, Variable variable) {
    return Mentions.assignsOnEdge(from, to, variable)
        ? definedBy(from.terminator(), variable)
        : current(variable, from.id());
  }

  private void push(Definition definition) {
    stacks.get(definition.variable().id()).add(definition);
  }

  private Definition current(Variable variable, int block) {
    List<Definition> stack = stacks.get(variable.id());
    while (!dominators.dominates(stack.get(stack.size() - 1).block(), block)) {
      stack.remove(stack.size() - 1);
    }
    return stack.get(stack.size() - 1);
  }
}
