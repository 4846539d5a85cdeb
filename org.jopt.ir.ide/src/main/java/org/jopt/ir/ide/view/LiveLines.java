package org.jopt.ir.ide.view;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jopt.core.analysis.Liveness;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Origin;
import org.jopt.core.support.Cancellation;

/**
 * The lines of the file on which variables are live: before the line's instruction, or after it.
 */
public final class LiveLines {
  /** Both ends are included. */
  public record Run(int firstLine, int lastLine) {}

  private final Map<Variable, BitSet> lines = new HashMap<>();
  private final Map<Block, Set<Variable>> inBlocks = new LinkedHashMap<>();

  /** Looks at the chosen variables only. */
  public LiveLines(FunctionView view, Predicate<Variable> chosen) {
    Liveness liveness = view.facts().liveness();
    for (Block block : view.function().blocks()) {
      Cancellation.check();
      if (!view.facts().cfg().isReachable(block.id())) {
        continue;
      }
      Set<Variable> inBlock = new LinkedHashSet<>();
      BiConsumer<Collection<Variable>, Origin> mark =
          (live, origin) -> {
            int line = view.source().line(origin);
            for (Variable variable : live) {
              if (chosen.test(variable)) {
                lines.computeIfAbsent(variable, key -> new BitSet()).set(line);
                inBlock.add(variable);
              }
            }
          };
      mark.accept(liveness.liveIn(block.id()), block.origin());
      liveness.walkBackward(
          block,
          (instruction, after) -> {
            mark.accept(after, instruction.origin());
            mark.accept(instruction.isPhi() ? List.of() : instruction.uses(), instruction.origin());
          });
      inBlocks.put(block, inBlock);
    }
  }

  public List<Run> runs(Variable variable) {
    BitSet live = lines.getOrDefault(variable, new BitSet());
    List<Run> runs = new ArrayList<>();
    for (int first = live.nextSetBit(0);
        first >= 0;
        first = live.nextSetBit(live.nextClearBit(first))) {
      runs.add(new Run(first, live.nextClearBit(first) - 1));
    }
    return runs;
  }

  /** Those that are live anywhere in the block. */
  public List<Variable> in(Block block) {
    return Liveness.sorted(inBlocks.getOrDefault(block, Set.of()));
  }
}
