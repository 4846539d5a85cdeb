package org.jopt.core.passes.cleanup;

import org.jopt.core.analysis.Facts;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.transform.Edges;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.transform.Scope;

/** Removes the blocks that no path from the entry leads to, and their operands in phis. */
public final class UnreachableBlocks {
  private UnreachableBlocks() {}

  public static boolean hasWork(Function function) {
    return Facts.of(function).cfg().reversePostorder().length < function.blocks().size();
  }

  public static void run(Rewrite rewrite) {
    // They may name each other, so they can only go together.
    if (rewrite.scope() instanceof Scope.WholeFunction) {
      for (Block block : Edges.removeUnreachable(rewrite.function())) {
        rewrite
            .remarks()
            .done(block.origin(), () -> "removed " + block + ", which no path leads to");
      }
    }
  }
}
