package org.jopt.core.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Variable;
import org.jopt.core.support.Cancellation;
import org.jopt.core.support.IntList;

/** Finds the reads in reachable code that a path from the entry gets to with no assignment. */
public final class UnassignedReads {
  /**
   * One such read.
   *
   * @param position among the instruction's values
   * @param always whether no assignment at all reaches it
   */
  public record Read(Instruction instruction, int position, boolean always) {
    public Variable variable() {
      return (Variable) instruction.values().get(position);
    }
  }

  private final Function function;
  private final Cfg cfg;
  private final Liveness liveness;
  private final Mentions mentions;
  private final PhiReads phiReads;
  private final List<Read> reads = new ArrayList<>();

  private UnassignedReads(Facts facts) {
    function = facts.function();
    cfg = facts.cfg();
    mentions = facts.mentions();
    liveness = new Liveness(function, cfg, mentions, facts.variables()::mayBeReadUnassigned);
    phiReads = facts.phiReads();
  }

  public static List<Read> find(Facts facts) {
    if (!facts.variables().mayAnyBeReadUnassigned()) {
      return List.of();
    }
    UnassignedReads finder = new UnassignedReads(facts);
    for (Variable variable : finder.liveness.liveIn(finder.cfg.entry())) {
      Cancellation.check();
      finder.follow(variable);
    }
    return finder.reads;
  }

  private void follow(Variable variable) {
    BitSet assigning = new BitSet();
    Arrays.stream(mentions.assigningBlocks(variable)).forEach(assigning::set);
    IntList afterAssignments = new IntList();
    assigning.stream().forEach(block -> afterAssignments.addAll(cfg.successors(block)));
    afterAssignments.addAll(mentions.blocksEnteredAssigning(variable));
    BitSet assignedOnEntry = spread(afterAssignments, variable, assigning);
    IntList entry = new IntList();
    entry.add(cfg.entry());
    spread(entry, variable, assigning).stream()
        .forEach(block -> collect(function.block(block), variable, !assignedOnEntry.get(block)));
  }

  /** The blocks that the variable enters, live and unchanged, from the given ones. */
  private BitSet spread(IntList pending, Variable variable, BitSet assigning) {
    BitSet entered = new BitSet();
    while (!pending.isEmpty()) {
      int block = pending.pop();
      if (entered.get(block) || !liveness.isLiveIn(variable, block)) {
        continue;
      }
      entered.set(block);
      for (int successor : cfg.successors(block)) {
        if (!assigning.get(block)
            && !Mentions.assignsOnEdge(function.block(block), successor, variable)) {
          pending.add(successor);
        }
      }
    }
    return entered;
  }

  private void collect(Block block, Variable variable, boolean always) {
    for (Instruction instruction : block.instructions()) {
      for (int i = 0; !instruction.isPhi() && i < instruction.values().size(); i++) {
        if (instruction.values().get(i).equals(variable)) {
          reads.add(new Read(instruction, i, always));
        }
      }
      if (instruction.results().contains(variable) && instruction.unwind() == null) {
        return;
      }
    }
    for (PhiReads.Read read : phiReads.atEndOf(block.id())) {
      if (read.value().equals(variable)
          && !Mentions.assignsOnEdge(block, read.block().id(), variable)) {
        reads.add(new Read(read.phi(), read.position(), always));
      }
    }
  }
}
