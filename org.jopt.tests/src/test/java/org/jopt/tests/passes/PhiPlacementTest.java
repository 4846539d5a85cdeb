package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jopt.core.analysis.Cfg;
import org.jopt.core.analysis.Dominators;
import org.jopt.core.analysis.Loops;
import org.jopt.core.analysis.PhiPlacement;
import org.junit.jupiter.api.Test;

class PhiPlacementTest {
  private static PhiPlacement placement(int[][] successors) {
    Cfg cfg = new Cfg(0, successors);
    return new PhiPlacement(cfg, new Dominators(cfg));
  }

  @Test
  void equalsTheTextbookDefinitionOnRandomGraphs() {
    Random random = new Random(1);
    int irreducible = 0;
    int withPhis = 0;
    for (int round = 0; round < 100_000; round++) {
      TextbookGraph graph = TextbookGraph.random(random);
      Cfg cfg = new Cfg(0, graph.successors());
      irreducible += new Loops(cfg, new Dominators(cfg)).irreducibleEdges().isEmpty() ? 0 : 1;
      PhiPlacement placement = placement(graph.successors());
      // Several queries on one graph, since each must ignore the marks of those before it.
      for (int query = 0; query < 3; query++) {
        BitSet definitions = someOf(graph.reachable(), random);
        BitSet uses = someOf(graph.reachable(), random);
        int[] actual = placement.liveIdf(shuffled(definitions, random), uses.stream().toArray());
        Arrays.sort(actual);
        assertThat(actual)
            .as(() -> Arrays.deepToString(graph.successors()) + " " + definitions + " " + uses)
            .isEqualTo(graph.prunedPhis(definitions, uses));
        withPhis += actual.length > 0 ? 1 : 0;
      }
    }
    assertThat(irreducible).isGreaterThan(10_000);
    assertThat(withPhis).isGreaterThan(100_000);
  }

  private static BitSet someOf(BitSet blocks, Random random) {
    double share = 0.1 + random.nextDouble() / 2;
    BitSet some = new BitSet();
    blocks.stream().filter(block -> random.nextDouble() < share).forEach(some::set);
    return some;
  }

  private static int[] shuffled(BitSet blocks, Random random) {
    List<Integer> order = new ArrayList<>(blocks.stream().boxed().toList());
    Collections.shuffle(order, random);
    return order.stream().mapToInt(Integer::intValue).toArray();
  }

  @Test
  void findsThePhiThatSkippingDeadSubtreesWouldLose() {
    PhiPlacement placement =
        placement(new int[][] {{1, 2}, {2, 4}, {3, 4}, {5, 2}, {}, {6, 1}, {3}});
    for (int[] definitions : new int[][] {{0, 2, 3, 5}, {5, 3, 2, 0}, {3, 0, 5, 2}}) {
      assertThat(placement.liveIdf(definitions, new int[] {4})).containsExactlyInAnyOrder(1, 4);
    }
  }

  /** A list of trees at each block would need 10^9 entries here, and run out of memory. */
  @Test
  void sharesTreesInADeepNestWhoseLatchesLeaveToOneExit() {
    int depth = 50_000;
    int exit = 2 * depth + 1;
    int[][] successors = new int[exit + 1][];
    for (int block = 0; block <= depth; block++) {
      successors[block] = new int[] {block + 1};
    }
    for (int latch = depth + 1; latch < exit; latch++) {
      successors[latch] = new int[] {exit - latch, latch + 1, exit};
    }
    successors[exit] = new int[0];
    int[] phis = placement(successors).liveIdf(new int[] {0, depth + 1}, new int[] {depth + 1});
    Arrays.sort(phis);
    assertThat(phis).isEqualTo(IntStream.rangeClosed(1, depth).toArray());
  }
}
