package org.jopt.core.x86.state;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jopt.core.analysis.LiveSets;
import org.jopt.core.support.IntList;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Pseudo;
import org.jspecify.annotations.Nullable;

/**
 * The pseudo-registers that are live at the ends of each block, in order of id.
 *
 * <p>As in the IR, a block's live-in set stands before its phis, and their operands are live out of
 * the predecessors.
 */
public final class MachineLiveness {
  private final List<Pseudo> pseudos;
  private final LiveSets sets;

  /** Looks only at the wanted pseudo-registers. */
  public MachineLiveness(MachineFunction function, Predicate<Pseudo> wanted) {
    pseudos = function.pseudos();
    sets = new LiveSets(function.cfg(), pseudos.size(), new Occurrences(function, wanted));
  }

  public List<Pseudo> liveIn(int block) {
    return sets.in(block, pseudos);
  }

  public List<Pseudo> liveOut(int block) {
    return sets.out(block, pseudos);
  }

  public boolean isLiveIn(Pseudo pseudo, int block) {
    return sets.isLiveIn(pseudo.id(), block);
  }

  public boolean isLiveOut(Pseudo pseudo, int block) {
    return sets.isLiveOut(pseudo.id(), block);
  }

  /**
   * By pseudo-register, the blocks that write it, read it before that, or pass it to a phi. Most
   * live within one block, and get no lists.
   */
  private static final class Occurrences implements LiveSets.Occurrences {
    private static final int[] NONE = {};

    final @Nullable IntList[] writing;
    final @Nullable IntList[] exposing;
    final @Nullable IntList[] feedingPhis;
    final int[] lastWritingBlock;

    Occurrences(MachineFunction function, Predicate<Pseudo> wanted) {
      int count = function.pseudos().size();
      writing = new IntList[count];
      exposing = new IntList[count];
      feedingPhis = new IntList[count];
      lastWritingBlock = new int[count];
      Arrays.fill(lastWritingBlock, -1);
      function.blocks().forEach(block -> recordReads(block, wanted));
      function.blocks().forEach(this::recordWrites);
    }

    @Override
    public int[] assigning(int id) {
      return blocks(writing[id]);
    }

    @Override
    public int[] exposing(int id) {
      return blocks(exposing[id]);
    }

    @Override
    public int[] feedingPhis(int id) {
      return blocks(feedingPhis[id]);
    }

    private static int[] blocks(@Nullable IntList list) {
      return list == null ? NONE : list.toArray();
    }

    private void recordReads(MachineBlock block, Predicate<Pseudo> wanted) {
      block.phis().forEach(phi -> lastWritingBlock[phi.id()] = block.id());
      for (MachineInstruction instruction : block.instructions()) {
        for (Access access : instruction.accesses()) {
          if (!access.isWrite() && wanted.test(access.pseudo())) {
            read(access.pseudo(), block.id());
          }
        }
        for (Access access : instruction.accesses()) {
          if (access.isWrite()) {
            lastWritingBlock[access.pseudo().id()] = block.id();
          }
        }
      }
      for (Pseudo operand : block.phiOperands()) {
        if (wanted.test(operand)) {
          add(feedingPhis, operand, block.id());
          read(operand, block.id());
        }
      }
    }

    private void read(Pseudo pseudo, int block) {
      if (lastWritingBlock[pseudo.id()] != block) {
        add(exposing, pseudo, block);
      }
    }

    private void recordWrites(MachineBlock block) {
      block.phis().forEach(phi -> write(phi, block.id()));
      for (MachineInstruction instruction : block.instructions()) {
        for (Access access : instruction.accesses()) {
          if (access.isWrite()) {
            write(access.pseudo(), block.id());
          }
        }
      }
    }

    private void write(Pseudo pseudo, int block) {
      if (exposing[pseudo.id()] != null) {
        add(writing, pseudo, block);
      }
    }

    private static void add(@Nullable IntList[] lists, Pseudo pseudo, int block) {
      IntList list = lists[pseudo.id()];
      if (list == null) {
        list = new IntList();
        lists[pseudo.id()] = list;
      }
      list.addOnce(block);
    }
  }
}
