package org.jopt.core.transform;

import java.util.List;
import java.util.function.Function;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Instruction;

/** Rewrites a block line by line, where one line may become several. */
public final class Expansion {
  private Expansion() {}

  /** Replaces each instruction by those that it stands for. Comments are the caller's concern. */
  public static void apply(Block block, Function<Instruction, List<Instruction>> expand) {
    List<Instruction> old = List.copyOf(block.instructions());
    block.instructions().clear();
    old.forEach(instruction -> block.instructions().addAll(expand.apply(instruction)));
  }
}
