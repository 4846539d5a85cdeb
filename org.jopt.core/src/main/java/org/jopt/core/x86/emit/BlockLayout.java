package org.jopt.core.x86.emit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.Operation;
import org.jopt.core.x86.placement.PlacedBlock;
import org.jopt.core.x86.placement.PlacedFunction;
import org.jopt.core.x86.placement.PlacedInstruction;
import org.jopt.core.x86.state.LoopState;
import org.jopt.core.x86.state.RegisterState;
import org.jspecify.annotations.Nullable;

/**
 * The order of a function's blocks in the assembly. Loops stand together with their test at the
 * bottom, and what is rarely run comes last. A block that would only jump gets no code.
 */
final class BlockLayout {
  private static final int NONE = -1;

  private final PlacedFunction placed;
  private final RegisterState state;
  private final List<PlacedBlock> order = new ArrayList<>();

  // By block.
  private final int[] ranks;
  private final int[] destinations;
  private final int[] followers;
  private final BitSet loopTops = new BitSet();

  /** The exit stands within the code of the entry, and is left out unless it is shared. */
  BlockLayout(PlacedFunction placed, @Nullable QuickExit quick) {
    this.placed = placed;
    state = placed.state();
    ranks = new int[placed.blocks().size()];
    destinations = new int[ranks.length];
    followers = new int[ranks.length];
    for (int rank = 0; rank < ranks.length; rank++) {
      ranks[state.order()[rank]] = rank;
    }
    for (int rank = ranks.length - 1; rank >= 0; rank--) {
      int id = state.order()[rank];
      destinations[id] = id;
      if (onlyJumps(placed.blocks().get(id))) {
        int target = target(id, 0);
        destinations[id] = ranks[target] > rank ? destinations[target] : target;
      }
    }
    arrange();
    if (quick != null && !quick.isShared()) {
      order.removeIf(block -> block == quick.exit());
    }
    int follower = NONE;
    for (int i = order.size() - 1; i >= 0; i--) {
      int id = order.get(i).block().id();
      followers[id] = follower;
      follower = hasCode(id) ? id : follower;
    }
    findLoopTops();
  }

  /**
   * One that a jump leads back to keeps its code, so that a cycle of such blocks still has some.
   */
  private boolean onlyJumps(PlacedBlock block) {
    int id = block.block().id();
    PlacedInstruction first = block.instructions().get(0);
    return id != MachineFunction.START
        && first.instruction().operation() == Operation.JUMP
        && first.before().steps().isEmpty()
        && block.edges().get(0).steps().isEmpty()
        && Arrays.stream(state.function().cfg().predecessors(id))
            .allMatch(from -> ranks[from] < ranks[id]);
  }

  private void arrange() {
    List<PlacedBlock> rare = new ArrayList<>();
    Map<LoopState, Integer> bottoms = new HashMap<>();
    for (int id : state.order()) {
      if (!state.frequencies().isRare(id)) {
        bottoms.put(state.loops().around(id), id);
      }
    }
    Map<Integer, PlacedBlock> headersByBottom = new HashMap<>();
    for (int id : state.order()) {
      PlacedBlock block = placed.blocks().get(id);
      LoopState loop = state.loops().around(id);
      if (state.frequencies().isRare(id)) {
        rare.add(block);
      } else if (loop != null
          && loop.header().id() == id
          && testsAtTop(loop, requireNonNull(bottoms.get(loop)))) {
        headersByBottom.put(bottoms.get(loop), block);
      } else {
        order.add(block);
        if (headersByBottom.containsKey(id)) {
          order.add(headersByBottom.get(id));
        }
      }
    }
    order.addAll(rare);
  }

  /** Whether each trip would otherwise end in a jump to a branch that may leave the loop. */
  private boolean testsAtTop(LoopState loop, int bottom) {
    MachineBlock header = loop.header();
    return header.edges().size() == 2
        && state.function().block(bottom).edges().size() == 1
        && target(bottom, 0) == header.id()
        && header.edges().stream()
            .anyMatch(
                edge -> !loop.holds(state.position(state.function().block(edge.target()), 0)));
  }

  private void findLoopTops() {
    Set<LoopState> seen = new HashSet<>();
    for (PlacedBlock block : order) {
      int id = block.block().id();
      LoopState loop = state.loops().around(id);
      if (loop != null
          && loop.isInnermost()
          && hasCode(id)
          && seen.add(loop)
          && !state.frequencies().isRare(id)) {
        loopTops.set(id);
      }
    }
  }

  private int target(int block, int edge) {
    return state.function().block(block).edges().get(edge).target();
  }

  /** The start comes first. */
  List<PlacedBlock> order() {
    return order;
  }

  boolean hasCode(int block) {
    return destinations[block] == block;
  }

  /** Whether an innermost loop begins with the block. */
  boolean isLoopTop(int block) {
    return loopTops.get(block);
  }

  /** The first block with code that an edge leads to. */
  int destination(int block, int edge) {
    return destinations[target(block, edge)];
  }

  /** Whether the code that the edge leads to comes straight after the block's. */
  boolean fallsThrough(int block, int edge) {
    return destination(block, edge) == followers[block];
  }
}
