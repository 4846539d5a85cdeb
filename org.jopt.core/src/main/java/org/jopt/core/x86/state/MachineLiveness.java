package org.jopt.core.x86.state;

import java.util.BitSet;
import org.jopt.core.analysis.LiveSets;
import org.jopt.core.support.IntLists;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Pseudo;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pseudo-registers that are live at the ends of each block.
 *
 * <p>As in the IR, a block's live-in set stands before its phis, and their operands are live out of
 * the predecessors.
 */
public final class MachineLiveness implements LiveSets.Occurrences {
  // By pseudo-register, the blocks that write it, read it before that, or pass it to a phi.
  private final IntLists writing;
  private final IntLists exposing;
  private final IntLists feedingPhis;

  private final @Nullable BitSet wanted;

  private MachineLiveness(int count, @Nullable BitSet wanted) {
    writing = new IntLists(count);
    exposing = new IntLists(count);
    feedingPhis = new IntLists(count);
    this.wanted = wanted;
  }

  /** Looks only at the pseudo-registers with the wanted ids, or at all for null. */
  public static LiveSets of(MachineFunction function, @Nullable BitSet wanted) {
    int count = wanted == null ? function.pseudos().size() : wanted.length();
    MachineLiveness occurrences = new MachineLiveness(count, wanted);
    for (MachineBlock block : function.blocks()) {
      occurrences.record(block);
    }
    return new LiveSets(function.cfg(), count, occurrences);
  }

  @Override
  public int[] assigning(int id) {
    return writing.toArray(id);
  }

  @Override
  public int[] exposing(int id) {
    return exposing.toArray(id);
  }

  @Override
  public int[] feedingPhis(int id) {
    return feedingPhis.toArray(id);
  }

  private void record(MachineBlock block) {
    for (Pseudo phi : block.phis()) {
      add(writing, phi, block);
    }
    for (MachineInstruction instruction : block.instructions()) {
      for (Access access : instruction.accesses()) {
        if (!access.isWrite()) {
          read(access.pseudo(), block);
        }
      }
      for (Access access : instruction.accesses()) {
        if (access.isWrite()) {
          add(writing, access.pseudo(), block);
        }
      }
    }
    for (Pseudo operand : block.phiOperands()) {
      add(feedingPhis, operand, block);
      read(operand, block);
    }
  }

  private void read(Pseudo pseudo, MachineBlock block) {
    if (isWanted(pseudo) && !writing.endsWith(pseudo.id(), block.id())) {
      exposing.addOnce(pseudo.id(), block.id());
    }
  }

  private void add(IntLists lists, Pseudo pseudo, MachineBlock block) {
    if (isWanted(pseudo)) {
      lists.addOnce(pseudo.id(), block.id());
    }
  }

  private boolean isWanted(Pseudo pseudo) {
    return wanted == null || wanted.get(pseudo.id());
  }
}
