package org.jopt.core.values;

import java.util.Arrays;
import java.util.BitSet;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.Mentions;
import org.jopt.core.analysis.PhiReads;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;

/**
 * Finds the variables that behave as in SSA: each has one assignment, which dominates every read.
 * Such a variable may be read wherever one that was computed from it is.
 */
public final class StableVariables {
  private static final int UNASSIGNED = -1;

  /** The home of a result that only the phis behind its call's normal edge can rely on. */
  private static final int ON_EDGE = -2;

  private final Analyses analyses;
  private final int[] homes;
  private final int[] reads;
  private final BitSet unstable = new BitSet();

  public StableVariables(Analyses analyses) {
    this.analyses = analyses;
    Function function = analyses.function();
    homes = new int[function.variables().size()];
    reads = new int[homes.length];
    Arrays.fill(homes, UNASSIGNED);
    function.parameters().forEach(parameter -> homes[parameter.id()] = analyses.cfg().entry());
    PhiReads phiReads = new PhiReads(function);
    for (int block : analyses.dominators().preorder()) {
      function.block(block).instructions().forEach(instruction -> visit(instruction, block));
      for (PhiReads.Read read : phiReads.atEndOf(block)) {
        if (!(read.value() instanceof Variable variable
            && Mentions.assignsOnEdge(function.block(block), read.block().id(), variable))) {
          read(read.value(), block);
        }
      }
    }
  }

  private void visit(Instruction instruction, int block) {
    if (!instruction.isPhi()) {
      instruction.values().forEach(value -> read(value, block));
    }
    Instruction.Unwind unwind = instruction.unwind();
    int home = unwind == null || unwind.next() == null ? block : unwind.next().id();
    for (Variable result : instruction.results()) {
      if (homes[result.id()] != UNASSIGNED) {
        unstable.set(result.id());
      }
      boolean meetsOthers = unwind != null && analyses.cfg().predecessors(home).length > 1;
      homes[result.id()] = meetsOthers ? ON_EDGE : home;
    }
  }

  /** Dominators come first in the walk, so an assignment that is still to come is none. */
  private void read(Value value, int block) {
    if (value instanceof Variable variable) {
      int home = homes[variable.id()];
      reads[variable.id()]++;
      if (home < 0 || !analyses.dominators().dominates(home, block)) {
        unstable.set(variable.id());
      }
    }
  }

  /** Literals and symbols are, and so are the variables that a pass has made since. */
  public boolean isStable(Value value) {
    return !(value instanceof Variable variable && unstable.get(variable.id()));
  }

  /** Whether the function is in SSA, which a pass should then leave it in. */
  public boolean areAll() {
    return unstable.isEmpty();
  }

  /** How often reachable code read it. */
  public int readCount(Variable variable) {
    return variable.id() < reads.length ? reads[variable.id()] : 0;
  }

  /** The block from which a stable variable has its value. */
  public int home(Variable variable) {
    return homes[variable.id()];
  }
}
