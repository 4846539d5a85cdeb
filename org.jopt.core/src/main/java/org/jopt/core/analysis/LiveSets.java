package org.jopt.core.analysis;

import java.util.BitSet;
import org.jopt.core.support.Cancellation;
import org.jopt.core.support.IdSet;
import org.jopt.core.support.IntList;

/**
 * What is live at the ends of each block. Values are followed back from their reads to their
 * assignments, a group of 32 at a time, so time and space go with the size of the answer in bits.
 */
public final class LiveSets {
  /** Where the values with ids from zero up are mentioned, as {@link Mentions} defines it. */
  public interface Occurrences {
    int[] assigning(int value);

    int[] exposing(int value);

    int[] feedingPhis(int value);

    /** The mask of the values of an {@link IdSet}'s group that get assigned on this edge. */
    default int assignedOnEdge(int group, int from, int to) {
      return 0;
    }
  }

  private final IdSet[] liveIn;
  private final IdSet[] liveOut;

  public LiveSets(Cfg cfg, int valueCount, Occurrences occurrences) {
    liveIn = new IdSet[cfg.size()];
    liveOut = new IdSet[cfg.size()];
    for (int block = 0; block < liveIn.length; block++) {
      liveIn[block] = new IdSet();
      liveOut[block] = new IdSet();
    }
    Search search = new Search(cfg, occurrences);
    for (int first = 0; first < valueCount; first += IdSet.GROUP) {
      Cancellation.check();
      for (int id = first; id < Math.min(valueCount, first + IdSet.GROUP); id++) {
        search.startAtReads(id);
      }
      search.followBack(first / IdSet.GROUP);
    }
  }

  /** Do not change it. */
  public IdSet in(int block) {
    return liveIn[block];
  }

  /** Do not change it. */
  public IdSet out(int block) {
    return liveOut[block];
  }

  private final class Search {
    final Cfg cfg;
    final Occurrences occurrences;

    // By block, masks of the present group.
    final int[] assigned = new int[liveIn.length];
    final int[] in = new int[liveIn.length];
    final int[] out = new int[liveIn.length];

    /** The blocks that have something in one of those masks. */
    final IntList touched = new IntList();

    final BitSet pendingRanks = new BitSet();

    Search(Cfg cfg, Occurrences occurrences) {
      this.cfg = cfg;
      this.occurrences = occurrences;
    }

    void startAtReads(int id) {
      for (int block : occurrences.feedingPhis(id)) {
        touch(block);
        out[block] |= 1 << id;
      }
      int[] exposing = occurrences.exposing(id);
      if (exposing.length > 0) {
        for (int block : exposing) {
          touch(block);
          enter(block, 1 << id);
        }
        for (int block : occurrences.assigning(id)) {
          touch(block);
          assigned[block] |= 1 << id;
        }
      }
    }

    void touch(int block) {
      if ((assigned[block] | in[block] | out[block]) == 0) {
        touched.add(block);
      }
    }

    void enter(int block, int mask) {
      if ((mask & ~in[block]) != 0) {
        in[block] |= mask;
        pendingRanks.set(cfg.rank(block));
      }
    }

    /** In backward sweeps, so that the values travel together. */
    void followBack(int group) {
      for (int rank = pendingRanks.length() - 1; rank >= 0; ) {
        pendingRanks.clear(rank);
        int block = cfg.reversePostorder()[rank];
        int mask = in[block];
        for (int from : cfg.predecessors(block)) {
          touch(from);
          out[from] |= mask;
          enter(from, mask & ~(assigned[from] | occurrences.assignedOnEdge(group, from, block)));
        }
        int earlier = pendingRanks.previousSetBit(rank - 1);
        rank = earlier >= 0 ? earlier : pendingRanks.length() - 1;
      }
      while (!touched.isEmpty()) {
        int block = touched.pop();
        liveIn[block].add(group, in[block]);
        liveOut[block].add(group, out[block]);
        assigned[block] = 0;
        in[block] = 0;
        out[block] = 0;
      }
    }
  }
}
