package org.jopt.core.x86.state;

import org.jopt.core.analysis.Cfg;
import org.jopt.core.analysis.Loop;
import org.jopt.core.analysis.Loops;
import org.jopt.core.support.IntList;
import org.jopt.core.support.IntLists;

/** Reverse postorder, changed so that the blocks of each loop stand together. */
final class BlockOrder {
  private BlockOrder() {}

  static int[] of(Cfg cfg, Loops loops) {
    // By header, the loop's other blocks and the headers of the loops just inside it.
    IntLists members = new IntLists(cfg.size());
    IntList pending = new IntList();
    int[] ranked = cfg.reversePostorder();
    for (int rank = ranked.length - 1; rank >= 0; rank--) {
      int block = ranked[rank];
      Loop owner = loops.around(block);
      owner = owner != null && owner.header() == block ? owner.parent() : owner;
      if (owner == null) {
        pending.add(block);
      } else {
        members.addOnce(owner.header(), block);
      }
    }
    IntList order = new IntList();
    while (!pending.isEmpty()) {
      int block = pending.pop();
      order.add(block);
      pending.addAll(members.toArray(block));
    }
    return order.toArray();
  }
}
