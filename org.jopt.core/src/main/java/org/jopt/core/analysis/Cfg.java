package org.jopt.core.analysis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Label;
import org.jopt.core.support.IntList;
import org.jopt.core.support.IntLists;

/**
 * A control-flow graph over block ids. Two edges between the same blocks count once. The arrays
 * that it gives are its own: do not change them.
 */
public final class Cfg {
  private final int entry;
  private final int[][] successors;
  private final int[][] predecessors;
  private final int[][] allPredecessors;
  private final int[] reversePostorder;
  private final int[] ranks;

  public Cfg(int entry, int[][] targets) {
    this.entry = entry;
    IntLists out = new IntLists(targets.length);
    IntLists in = new IntLists(targets.length);
    for (int from = 0; from < targets.length; from++) {
      for (int to : targets[from]) {
        if (!in.endsWith(to, from)) {
          in.addOnce(to, from);
          out.addOnce(from, to);
        }
      }
    }
    successors = out.toArrays();
    allPredecessors = in.toArrays();
    reversePostorder = reversePostorder(entry, successors);
    ranks = new int[targets.length];
    Arrays.fill(ranks, -1);
    for (int rank = 0; rank < reversePostorder.length; rank++) {
      ranks[reversePostorder[rank]] = rank;
    }
    predecessors = allPredecessors.clone();
    if (reversePostorder.length < targets.length) {
      IntLists reachable = new IntLists(targets.length);
      for (int from = 0; from < targets.length; from++) {
        for (int i = 0; isReachable(from) && i < successors[from].length; i++) {
          reachable.addOnce(successors[from][i], from);
        }
      }
      Arrays.setAll(predecessors, reachable::toArray);
    }
  }

  static Cfg of(Function function) {
    int[][] targets = new int[function.blockCount()][];
    for (int id = 0; id < targets.length; id++) {
      List<Label> labels = function.block(id).targets();
      targets[id] = new int[labels.size()];
      for (int i = 0; i < targets[id].length; i++) {
        targets[id][i] = labels.get(i).id();
      }
    }
    return new Cfg(function.entry().id(), targets);
  }

  private static int[] reversePostorder(int entry, int[][] successors) {
    IntList postorder = new IntList();
    int[] explored = new int[successors.length];
    BitSet seen = new BitSet();
    IntList path = new IntList();
    path.add(entry);
    seen.set(entry);
    while (!path.isEmpty()) {
      int block = path.get(path.size() - 1);
      int remaining = successors[block].length - explored[block]++;
      if (remaining == 0) {
        postorder.add(path.pop());
      } else if (!seen.get(successors[block][remaining - 1])) {
        // Last successor first, so that the order follows the text where it can.
        seen.set(successors[block][remaining - 1]);
        path.add(successors[block][remaining - 1]);
      }
    }
    int[] order = new int[postorder.size()];
    Arrays.setAll(order, i -> postorder.get(order.length - 1 - i));
    return order;
  }

  boolean isSameAs(Cfg other) {
    return entry == other.entry && Arrays.deepEquals(successors, other.successors);
  }

  public int size() {
    return successors.length;
  }

  public int entry() {
    return entry;
  }

  public int[] successors(int block) {
    return successors[block];
  }

  /** The predecessors that can be reached from the entry. */
  public int[] predecessors(int block) {
    return predecessors[block];
  }

  /** The predecessors that a phi must name, unreachable ones included. */
  public int[] allPredecessors(int block) {
    return allPredecessors[block];
  }

  /** The reachable blocks. */
  public int[] reversePostorder() {
    return reversePostorder;
  }

  /** The block's place in reverse postorder, or -1 if it is unreachable. */
  public int rank(int block) {
    return ranks[block];
  }

  public boolean isReachable(int block) {
    return ranks[block] >= 0;
  }
}
