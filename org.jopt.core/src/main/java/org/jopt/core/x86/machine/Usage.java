package org.jopt.core.x86.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How often each pseudo-register is written and read, phis included. It is counted once, after
 * selection. Folding can only lower a count of reads, and condition codes made later are not known.
 */
public final class Usage {
  private final int[] writes;
  private final int[] reads;
  private final @Nullable Recipe[] recipes;
  private final boolean[] feedsPhi;

  public Usage(int pseudos, List<MachineBlock> blocks) {
    writes = new int[pseudos];
    reads = new int[pseudos];
    recipes = new Recipe[pseudos];
    feedsPhi = new boolean[pseudos];
    for (MachineBlock block : blocks) {
      for (Pseudo phi : block.phis()) {
        writes[phi.id()]++;
      }
      for (MachineInstruction instruction : block.instructions()) {
        count(instruction, 1);
        noteRecipe(instruction);
      }
      for (Pseudo operand : block.phiOperands()) {
        reads[operand.id()]++;
        feedsPhi[operand.id()] = true;
      }
    }
  }

  /** Records that the function has gained this instruction, or with -1 lost it. */
  public void count(MachineInstruction instruction, int times) {
    for (Access access : instruction.accesses()) {
      (access.isWrite() ? writes : reads)[access.pseudo().id()] += times;
    }
  }

  /** Records that this instruction makes its result, in the place of any other. */
  public void noteRecipe(MachineInstruction writer) {
    Access[] accesses = writer.accesses();
    if (accesses.length > 0 && accesses[0].isWrite()) {
      recipes[accesses[0].pseudo().id()] = recipeOf(writer);
    }
  }

  public int reads(Pseudo pseudo) {
    return reads[pseudo.id()];
  }

  public boolean isWrittenOnce(Pseudo pseudo) {
    return writes[pseudo.id()] == 1;
  }

  /**
   * What can make the value again at any point, in the place of a spill and a reload. Null unless
   * it is always the same number or address, and no phi reads it.
   */
  public @Nullable Recipe recipeOf(Pseudo pseudo) {
    return isWrittenOnce(pseudo) && !feedsPhi[pseudo.id()] ? recipes[pseudo.id()] : null;
  }

  private static @Nullable Recipe recipeOf(MachineInstruction writer) {
    return switch (writer.operation()) {
      case ZERO -> new Immediate(0);
      case MOVE -> writer.operand(1) instanceof Immediate number ? number : null;
      case ADDRESS -> FixedAddress.madeBy(writer);
      case IMPORTED_ADDRESS -> new ImportedAddress((Global) writer.operand(1));
      default -> null;
    };
  }
}
