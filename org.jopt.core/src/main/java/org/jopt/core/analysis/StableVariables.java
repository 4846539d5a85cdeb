package org.jopt.core.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variables that behave as in SSA: each has one assignment, which dominates every read.
 * Such a variable may be read wherever one that was computed from it is.
 */
public final class StableVariables {
  private static final int UNASSIGNED = -1;

  /** The home of a result that only the phis behind its call's normal edge can rely on. */
  private static final int ON_EDGE = -2;

  private final Function function;
  private final Cfg cfg;
  private final Dominators dominators;
  private final int[] homes;
  private final int[] reads;
  private final int[] assignmentCounts;
  private final @Nullable Instruction[] assignments;
  private final BitSet unstable = new BitSet();
  private final BitSet readEarly = new BitSet();

  /** By the id of a reachable instruction: one more than its block's id, and its index there. */
  private final int[] blocks;

  private final int[] indices;

  StableVariables(Function function, Cfg cfg, Dominators dominators) {
    this.function = function;
    this.cfg = cfg;
    this.dominators = dominators;
    homes = new int[function.variables().size()];
    reads = new int[homes.length];
    assignmentCounts = new int[homes.length];
    assignments = new Instruction[homes.length];
    blocks = new int[function.instructionIds()];
    indices = new int[blocks.length];
    Arrays.fill(homes, UNASSIGNED);
    for (Variable parameter : function.parameters()) {
      homes[parameter.id()] = cfg.entry();
      assignmentCounts[parameter.id()] = 1;
    }
    List<Instruction> phis = new ArrayList<>();
    for (int block : dominators.preorder()) {
      int index = 0;
      for (Instruction instruction : function.block(block).instructions()) {
        blocks[instruction.id()] = block + 1;
        indices[instruction.id()] = index++;
        if (instruction.isPhi()) {
          phis.add(instruction);
        } else {
          readAll(instruction.values(), block);
        }
        assign(instruction, block);
      }
    }
    phis.forEach(this::readOnEdges);
    unstable.or(readEarly);
  }

  private void readAll(List<Value> values, int block) {
    for (int i = 0, count = values.size(); i < count; i++) {
      if (values.get(i) instanceof Variable variable) {
        read(variable.id(), block);
      }
    }
  }

  /** Dominators come first in the walk, so an assignment that is still to come is none. */
  private void read(int variable, int block) {
    int home = homes[variable];
    reads[variable]++;
    if (home != block && (home < 0 || !dominators.dominates(home, block))) {
      readEarly.set(variable);
    }
  }

  private void readOnEdges(Instruction phi) {
    for (int i = 0, count = phi.operands().size(); i < count; i++) {
      Operand.Incoming incoming = (Operand.Incoming) phi.operands().get(i);
      int from = incoming.from().id();
      if (incoming.value() instanceof Variable variable
          && cfg.isReachable(from)
          && !Mentions.assignsOnEdge(function.block(from), blockOf(phi), variable)) {
        read(variable.id(), from);
      }
    }
  }

  private void assign(Instruction instruction, int block) {
    List<Variable> results = instruction.results();
    for (int i = 0, count = results.size(); i < count; i++) {
      int result = results.get(i).id();
      if (++assignmentCounts[result] > 1) {
        unstable.set(result);
        continue;
      }
      Instruction.Unwind unwind = instruction.unwind();
      int home = unwind == null || unwind.next() == null ? block : unwind.next().id();
      boolean meetsOthers =
          unwind != null && (home == cfg.entry() || cfg.predecessors(home).length > 1);
      homes[result] = meetsOthers ? ON_EDGE : home;
      assignments[result] = instruction;
    }
  }

  boolean isSameAs(StableVariables other) {
    return unstable.equals(other.unstable)
        && Arrays.equals(homes, other.homes)
        && Arrays.equals(reads, other.reads)
        && Arrays.equals(assignments, other.assignments)
        && function.instructions().allMatch(each -> blockOf(each) == other.blockOf(each));
  }

  /** The block of a reachable instruction; -1 for any other. */
  public int blockOf(Instruction instruction) {
    int id = instruction.id();
    return id >= 0 && id < blocks.length ? blocks[id] - 1 : -1;
  }

  /** A reachable instruction's position in its block. */
  public int indexOf(Instruction instruction) {
    return indices[instruction.id()];
  }

  /** The first reachable instruction that assigns a variable other than a parameter. */
  @Nullable Instruction assignment(int variable) {
    return assignments[variable];
  }

  /** The instruction that assigns a stable variable; null for a parameter or any other value. */
  public @Nullable Instruction onlyAssignment(Value value) {
    return value instanceof Variable variable && isStable(variable)
        ? assignments[variable.id()]
        : null;
  }

  /** How many reachable instructions assign it; being a parameter counts as one. */
  public int assignmentCount(Variable variable) {
    return assignmentCounts[variable.id()];
  }

  /** Whether some read does not lie below the first assignment. If none does, each has a value. */
  public boolean mayBeReadUnassigned(Variable variable) {
    return readEarly.get(variable.id());
  }

  boolean mayAnyBeReadUnassigned() {
    return !readEarly.isEmpty();
  }

  /** Literals and symbols are, and so are the variables that a pass has made since. */
  public boolean isStable(Value value) {
    return !(value instanceof Variable variable && unstable.get(variable.id()));
  }

  public boolean areStable(List<? extends Value> values) {
    for (int i = areAll() ? values.size() : 0; i < values.size(); i++) {
      if (!isStable(values.get(i))) {
        return false;
      }
    }
    return true;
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
