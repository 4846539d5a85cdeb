package org.jopt.core.passes.cleanup;

import org.jopt.core.ir.Block;
import org.jopt.core.transform.Edges;
import org.jopt.core.transform.Remark;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.transform.Scope;

/** Removes the blocks that no path from the entry leads to, and their operands in phis. */
public final class UnreachableBlocks {
  private UnreachableBlocks() {}

  public static void run(Rewrite rewrite) {
    // They may name each other, so they can only go together.
    if (rewrite.scope() instanceof Scope.WholeFunction) {
      for (Block block : Edges.removeUnreachable(rewrite.function())) {
        String message = "removed " + block + ", which no path leads to";
        rewrite.remarks().add(Remark.done(block.origin(), message));
      }
    }
  }
}
