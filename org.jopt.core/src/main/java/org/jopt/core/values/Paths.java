package org.jopt.core.values;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.Loop;
import org.jopt.core.analysis.StableVariables;
import org.jopt.core.ir.Instruction;
import org.jopt.core.support.Cancellation;
import org.jopt.core.support.IntList;
import org.jopt.core.support.IntLists;
import org.jspecify.annotations.Nullable;

/** Searches the code that can run between two instructions for those of one kind. */
public final class Paths {
  /** A search looks at no more blocks or suspects than this, so that a pass stays linear. */
  private static final int MOST_STEPS = 2_000;

  private static final int[] TOO_MANY = {};

  /** The place before the instruction at an index, or at the block's end. */
  public record Point(int block, int index) {}

  private final Facts facts;
  private final StableVariables places;
  private final int[][] suspects;
  private final int[] visitedInSearch;
  private final Map<List<Integer>, int[]> blocksIntoLoops = new HashMap<>();
  private int search;
  private boolean anySuspect;

  /** Searches will look only at the suspects. */
  public Paths(Facts facts, Predicate<Instruction> isSuspect) {
    this.facts = facts;
    places = facts.variables();
    IntLists found = new IntLists(facts.cfg().size());
    for (int block : facts.cfg().reversePostorder()) {
      List<Instruction> instructions = facts.function().block(block).instructions();
      for (int i = 0; i < instructions.size(); i++) {
        if (isSuspect.test(instructions.get(i))) {
          found.addOnce(block, i);
          anySuspect = true;
        }
      }
    }
    suspects = found.toArrays();
    visitedInSearch = new int[suspects.length];
  }

  /** For finding whether a variable still holds what it held. */
  public static Paths ofAssignments(Facts facts) {
    return new Paths(facts, instruction -> !instruction.results().isEmpty());
  }

  public Point before(Instruction instruction) {
    return new Point(places.blockOf(instruction), places.indexOf(instruction));
  }

  public Point endOf(int block) {
    return new Point(block, facts.function().block(block).instructions().size());
  }

  /**
   * A guilty suspect that may run after the latest run of {@code from}, which dominates. If there
   * is too much to search, the answer is {@code from} itself.
   */
  public @Nullable Instruction between(Instruction from, Point to, Predicate<Instruction> guilty) {
    int[] steps = {0};
    Instruction found =
        search(from, to, suspect -> ++steps[0] > MOST_STEPS || guilty.test(suspect));
    return steps[0] > MOST_STEPS ? from : found;
  }

  private @Nullable Instruction search(Instruction from, Point to, Predicate<Instruction> guilty) {
    Point start = before(from);
    if (start.block() == to.block() || !anySuspect) {
      return scan(to.block(), start.index() + 1, to.index(), guilty);
    }
    Cancellation.check();
    Loop around = outermostAround(to.block(), start.block());
    Instruction found = around == null ? scan(to.block(), 0, to.index(), guilty) : null;
    // From outside a loop, all of it can run before any point in it, so the walk is made once.
    int[] blocks =
        around == null
            ? blocksBetween(start.block(), to.block())
            : blocksIntoLoops.computeIfAbsent(
                List.of(start.block(), around.header()),
                key -> blocksBetween(start.block(), around.header()));
    if (found == null && blocks == TOO_MANY) {
      return from;
    }
    for (int i = 0; found == null && i < blocks.length; i++) {
      found =
          scan(
              blocks[i],
              blocks[i] == start.block() ? start.index() + 1 : 0,
              Integer.MAX_VALUE,
              guilty);
    }
    return found;
  }

  private @Nullable Loop outermostAround(int inside, int outside) {
    Loop loop = facts.loops().around(inside);
    return loop == null ? null : loop.outermostWithout(facts.loops().around(outside));
  }

  /** The blocks with a suspect that are left on the way from the start, which is one of them. */
  private int[] blocksBetween(int start, int end) {
    search++;
    IntList found = new IntList();
    IntList pending = new IntList();
    pending.addAll(facts.cfg().predecessors(end));
    for (int steps = 0; !pending.isEmpty(); steps++) {
      if (steps > MOST_STEPS) {
        return TOO_MANY;
      }
      int block = pending.pop();
      if (visitedInSearch[block] != search) {
        visitedInSearch[block] = search;
        if (suspects[block].length > 0) {
          found.add(block);
        }
        if (block != start) {
          pending.addAll(facts.cfg().predecessors(block));
        }
      }
    }
    return found.toArray();
  }

  private @Nullable Instruction scan(int block, int from, int to, Predicate<Instruction> guilty) {
    int[] indices = suspects[block];
    int first = Arrays.binarySearch(indices, from);
    for (int i = first < 0 ? -first - 1 : first; i < indices.length && indices[i] < to; i++) {
      Instruction suspect = facts.function().block(block).instructions().get(indices[i]);
      if (guilty.test(suspect)) {
        return suspect;
      }
    }
    return null;
  }
}
