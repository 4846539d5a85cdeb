package org.jopt.core.passes.cleanup;

import java.util.List;
import java.util.function.Predicate;
import org.jopt.core.analysis.Cfg;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;
import org.jopt.core.transform.Remark;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.transform.Scope;

/** Removes the blocks that no path from the entry leads to, and their operands in phis. */
public final class UnreachableBlocks {
  private UnreachableBlocks() {}

  public static void run(Rewrite rewrite) {
    // They may name each other, so they can only go together.
    if (rewrite.scope() instanceof Scope.WholeFunction) {
      remove(rewrite.function(), rewrite.remarks());
    }
  }

  public static void remove(Function function, List<Remark> remarks) {
    Cfg cfg = Cfg.of(function);
    Predicate<Block> unreachable = block -> !cfg.isReachable(block.id());
    List<Block> removed = function.blocks().stream().filter(unreachable).toList();
    if (removed.isEmpty()) {
      return;
    }
    for (Block block : removed) {
      remarks.add(Remark.done(block.origin(), "removed " + block + ", which no path leads to"));
    }
    function.removeBlocks(unreachable);
    for (Block block : function.blocks()) {
      block.phis().replaceAll(phi -> withReachableOperands(phi, cfg));
    }
  }

  private static Instruction withReachableOperands(Instruction phi, Cfg cfg) {
    List<Operand.Incoming> kept =
        phi.incoming().stream().filter(each -> cfg.isReachable(each.from().id())).toList();
    return kept.size() == phi.operands().size() ? phi : phi.withOperands(kept);
  }
}
