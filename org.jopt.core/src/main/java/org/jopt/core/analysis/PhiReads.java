package org.jopt.core.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;

/** The operands of all phis, sorted by the predecessor at whose end they are read. */
public final class PhiReads {
  /** The operand at a position of a phi in a block. */
  public record Read(Block block, Instruction phi, int position) {
    public Value value() {
      return phi.values().get(position);
    }
  }

  private final List<List<Read>> byPredecessor;

  PhiReads(Function function) {
    byPredecessor = new ArrayList<>(Collections.nCopies(function.blockCount(), List.of()));
    for (Block block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        for (int i = 0; instruction.isPhi() && i < instruction.operands().size(); i++) {
          Label from = ((Operand.Incoming) instruction.operands().get(i)).from();
          if (byPredecessor.get(from.id()).isEmpty()) {
            byPredecessor.set(from.id(), new ArrayList<>(2));
          }
          byPredecessor.get(from.id()).add(new Read(block, instruction, i));
        }
      }
    }
  }

  public List<Read> atEndOf(int block) {
    return byPredecessor.get(block);
  }
}
