package org.jopt.core.analysis;

import java.util.Arrays;
import java.util.List;
import org.jopt.core.support.Cancellation;
import org.jopt.core.support.IntList;

/**
 * What is live at the ends of each block, as sorted ids. Each value is followed back from its reads
 * to its assignments, so time and space go with the size of the answer.
 */
public final class LiveSets {
  /** Where the values with ids from zero up are mentioned, as {@link Mentions} defines it. */
  public interface Occurrences {
    int[] assigning(int value);

    int[] exposing(int value);

    int[] feedingPhis(int value);

    default boolean isAssignedOnEdge(int value, int from, int to) {
      return false;
    }
  }

  private final int[][] liveIn;
  private final int[][] liveOut;

  public LiveSets(Cfg cfg, int valueCount, Occurrences occurrences) {
    IntList[] in = IntList.arrayOf(cfg.size());
    IntList[] out = IntList.arrayOf(cfg.size());
    int[] lastAssigned = new int[cfg.size()];
    Arrays.fill(lastAssigned, -1);
    IntList pending = new IntList();
    for (int id = 0; id < valueCount; id++) {
      Cancellation.check();
      for (int block : occurrences.assigning(id)) {
        lastAssigned[block] = id;
      }
      for (int block : occurrences.feedingPhis(id)) {
        out[block].addOnce(id);
      }
      pending.addAll(occurrences.exposing(id));
      while (!pending.isEmpty()) {
        int block = pending.pop();
        if (in[block].endsWith(id)) {
          continue;
        }
        in[block].add(id);
        for (int predecessor : cfg.predecessors(block)) {
          out[predecessor].addOnce(id);
          if (lastAssigned[predecessor] != id
              && !occurrences.isAssignedOnEdge(id, predecessor, block)) {
            pending.add(predecessor);
          }
        }
      }
    }
    liveIn = IntList.toArrays(in);
    liveOut = IntList.toArrays(out);
  }

  /** The live values, out of all values by id. */
  public <T> List<T> in(int block, List<T> values) {
    return Arrays.stream(liveIn[block]).mapToObj(values::get).toList();
  }

  public <T> List<T> out(int block, List<T> values) {
    return Arrays.stream(liveOut[block]).mapToObj(values::get).toList();
  }

  public boolean isLiveIn(int value, int block) {
    return Arrays.binarySearch(liveIn[block], value) >= 0;
  }

  public boolean isLiveOut(int value, int block) {
    return Arrays.binarySearch(liveOut[block], value) >= 0;
  }
}
