package org.jopt.core.x86.machine;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** How often each pseudo-register is written and read, phis included. */
public final class Usage {
  private final int[] writes;
  private final int[] reads;
  private final @Nullable MachineInstruction[] writers;
  private final BitSet feedsPhi = new BitSet();

  public Usage(MachineFunction function) {
    writes = new int[function.pseudos().size()];
    reads = new int[writes.length];
    writers = new MachineInstruction[writes.length];
    for (MachineBlock block : function.blocks()) {
      block.phis().forEach(phi -> writes[phi.id()]++);
      block.instructions().forEach(this::count);
      for (Pseudo operand : block.phiOperands()) {
        reads[operand.id()]++;
        feedsPhi.set(operand.id());
      }
    }
  }

  private void count(MachineInstruction instruction) {
    for (Access access : instruction.accesses()) {
      int id = access.pseudo().id();
      if (access.isWrite()) {
        writes[id]++;
        writers[id] = instruction;
      } else {
        reads[id]++;
      }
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
    MachineInstruction writer = writers[pseudo.id()];
    if (writer == null || !isWrittenOnce(pseudo) || feedsPhi.get(pseudo.id())) {
      return null;
    }
    return switch (writer.operation()) {
      case ZERO -> new Immediate(0);
      case MOVE -> writer.operands().get(1) instanceof Immediate number ? number : null;
      case ADDRESS -> FixedAddress.madeBy(writer);
      case IMPORTED_ADDRESS -> new ImportedAddress((Global) writer.operands().get(1));
      default -> null;
    };
  }
}
