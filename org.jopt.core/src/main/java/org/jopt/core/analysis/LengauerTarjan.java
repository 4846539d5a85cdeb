package org.jopt.core.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jopt.core.support.IntList;

/**
 * Immediate dominators by Lengauer and Tarjan's simple algorithm, which unlike the iterative one
 * stays near linear on deep loop nests. The arrays are indexed by depth-first number.
 */
final class LengauerTarjan {
  private final Cfg cfg;
  private final int[] numbers;
  private final int[] blocks;
  private final int[] treeParents;
  private final int[] semidominators;
  private final int[] forestParents;
  private final int[] bestOnPath;
  private final IntList path = new IntList();

  LengauerTarjan(Cfg cfg) {
    this.cfg = cfg;
    int count = cfg.reversePostorder().length;
    numbers = filled(cfg.size());
    blocks = new int[count];
    treeParents = new int[count];
    forestParents = filled(count);
    semidominators = IntStream.range(0, count).toArray();
    bestOnPath = semidominators.clone();
  }

  private static int[] filled(int size) {
    int[] array = new int[size];
    Arrays.fill(array, -1);
    return array;
  }

  /** By block id; -1 where there is none. */
  int[] immediateDominators() {
    numberDepthFirst();
    int[] dominators = new int[blocks.length];
    // Each bucket is a linked list, which ends at the root.
    int[] buckets = new int[blocks.length];
    int[] nextInBucket = new int[blocks.length];
    for (int node = blocks.length - 1; node > 0; node--) {
      for (int predecessor : cfg.predecessors(blocks[node])) {
        int candidate = semidominators[evaluate(numbers[predecessor])];
        semidominators[node] = Math.min(semidominators[node], candidate);
      }
      nextInBucket[node] = buckets[semidominators[node]];
      buckets[semidominators[node]] = node;
      int parent = treeParents[node];
      forestParents[node] = parent;
      while (buckets[parent] != 0) {
        int waiting = buckets[parent];
        buckets[parent] = nextInBucket[waiting];
        int best = evaluate(waiting);
        dominators[waiting] = semidominators[best] < semidominators[waiting] ? best : parent;
      }
    }
    int[] byBlock = filled(cfg.size());
    for (int node = 1; node < blocks.length; node++) {
      if (dominators[node] != semidominators[node]) {
        dominators[node] = dominators[dominators[node]];
      }
      byBlock[blocks[node]] = blocks[dominators[node]];
    }
    return byBlock;
  }

  private void numberDepthFirst() {
    IntList pending = new IntList();
    pending.addAll(new int[] {0, cfg.entry()});
    int next = 0;
    while (!pending.isEmpty()) {
      int block = pending.pop();
      int parent = pending.pop();
      if (numbers[block] < 0) {
        numbers[block] = next;
        blocks[next] = block;
        treeParents[next] = parent;
        for (int successor : cfg.successors(block)) {
          pending.add(next);
          pending.add(successor);
        }
        next++;
      }
    }
  }

  /** The node with the least semidominator on the forest path to this one, compressing it. */
  private int evaluate(int node) {
    for (int on = node; forestParents[on] >= 0 && forestParents[forestParents[on]] >= 0; ) {
      path.add(on);
      on = forestParents[on];
    }
    while (!path.isEmpty()) {
      int on = path.pop();
      int above = forestParents[on];
      if (semidominators[bestOnPath[above]] < semidominators[bestOnPath[on]]) {
        bestOnPath[on] = bestOnPath[above];
      }
      forestParents[on] = forestParents[above];
    }
    return bestOnPath[node];
  }
}
