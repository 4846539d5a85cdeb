package org.jopt.core.x86.combine;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.support.Cancellation;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Walks each block, and folds into each instruction the earlier ones whose result only it reads.
 * {@link Window} says which of them may move there; the rules say what x86 can do in one.
 */
public final class Combiner {
  private final Usage usage;
  private final SignificantBits bits;
  private final Window window;
  private final Copies copies;
  private final Sums sums;
  private final MemoryOperands memory;
  private final Masks masks;
  private final FloatSelects selects;

  private Combiner(MachineFunction function) {
    usage = function.usage();
    bits = new SignificantBits(function, usage);
    window = new Window(function, usage);
    copies = new Copies(window);
    sums = new Sums(window);
    memory = new MemoryOperands(window);
    masks = new Masks(window);
    selects = new FloatSelects(window, usage);
  }

  public static MachineFunction apply(MachineFunction function) {
    Combiner combiner = new Combiner(function);
    List<MachineBlock> blocks = new ArrayList<>(function.blocks());
    for (int id : function.cfg().reversePostorder()) {
      Cancellation.check();
      blocks.set(id, combiner.combine(function.block(id)));
    }
    return function.with(function.pseudos(), blocks);
  }

  private MachineBlock combine(MachineBlock block) {
    for (MachineInstruction selected : block.instructions()) {
      MachineInstruction best = bits.withoutIdleExtension(selected);
      bits.note(best);
      for (MachineInstruction better = best; better != null; better = improve(best)) {
        best = better;
      }
      if (best != selected) {
        usage.noteRecipe(best);
      }
      window.add(best);
    }
    return block.withInstructions(window.finishBlock());
  }

  private @Nullable MachineInstruction improve(MachineInstruction user) {
    for (Access read : user.accesses()) {
      MachineInstruction producer = window.producerOf(read);
      MachineInstruction both = producer == null ? null : join(producer, read, user);
      if (both != null) {
        return both;
      }
    }
    return null;
  }

  private @Nullable MachineInstruction join(
      MachineInstruction producer, Access read, MachineInstruction user) {
    MachineInstruction both = copies.fold(producer, read, user);
    if (both == null) {
      both = memory.fold(producer, read, user);
    }
    if (both == null) {
      both = sums.fold(producer, read, user);
    }
    if (both == null) {
      both = masks.fold(producer, user);
    }
    return both == null ? selects.fold(producer, user) : both;
  }
}
