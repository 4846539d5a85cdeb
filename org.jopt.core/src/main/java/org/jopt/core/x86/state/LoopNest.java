package org.jopt.core.x86.state;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.analysis.Loop;
import org.jopt.core.analysis.Loops;
import org.jopt.core.support.Cancellation;
import org.jopt.core.support.IntList;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Pseudo;
import org.jspecify.annotations.Nullable;

/** The loops of a function, and which pseudo-registers each of them reads and updates. */
public final class LoopNest {
  private final MachineFunction function;
  private final Loops loops;
  private final Map<Loop, LoopState> states = new HashMap<>();
  private final Map<Integer, List<Pseudo>> loopRegs = new HashMap<>();

  // By pseudo-register, the numbers of the innermost loops around its reads and its updates.
  private final int[][] readIn;
  private final int[][] updatedIn;

  LoopNest(
      MachineFunction function,
      MachineLiveness liveness,
      Loops loops,
      Pressure[] blockPressures,
      Frequencies frequencies,
      int[] starts) {
    this.function = function;
    this.loops = loops;
    numberLoops();
    IntList[] reads = IntList.arrayOf(function.pseudos().size());
    IntList[] updates = IntList.arrayOf(reads.length);
    // For a value that some loop carries, the end of the outermost such loop entered so far.
    int[] carriedUntil = new int[reads.length];
    for (MachineBlock block : blocksInLoopOrder()) {
      Cancellation.check();
      Loop loop = requireNonNull(loops.around(block.id()));
      LoopState state = stateOf(loop);
      state.endPosition =
          Math.max(state.endPosition, starts[block.id()] + block.instructions().size());
      if (loop.header() == block.id()) {
        state.firstPosition = starts[block.id()];
        state.frequency = frequencies.of(block.id());
        for (Pseudo live : liveness.liveIn(block.id())) {
          carriedUntil[live.id()] = Math.max(carriedUntil[live.id()], state.end);
        }
      }
      Set<Pseudo> updated = block.written();
      updated.removeIf(
          each -> carriedUntil[each.id()] <= state.number || !liveness.isLiveOut(each, block.id()));
      updated.addAll(phisUpdatedBy(block));
      loopRegs.put(block.id(), List.copyOf(updated));
      updated.forEach(pseudo -> updates[pseudo.id()].addOnce(state.number));
      state.pressure().include(blockPressures[block.id()]);
      recordDemands(block, state, frequencies.of(block.id()), reads);
    }
    readIn = IntList.toArrays(reads);
    updatedIn = IntList.toArrays(updates);
    loops.all().forEach(this::addToParent);
  }

  private void numberLoops() {
    Map<Loop, Integer> sizes = new HashMap<>();
    for (Loop loop : loops.all()) {
      int size = sizes.merge(loop, 1, Integer::sum);
      if (loop.parent() != null) {
        sizes.merge(loop.parent(), size, Integer::sum);
      }
    }
    // By parent, the number of its next child; null stands for the function.
    Map<@Nullable Loop, Integer> next = new HashMap<>();
    for (int i = loops.all().size() - 1; i >= 0; i--) {
      Loop loop = loops.all().get(i);
      int number = next.getOrDefault(loop.parent(), 0);
      int end = number + requireNonNull(sizes.get(loop));
      next.put(loop.parent(), end);
      next.put(loop, number + 1);
      Pressure pressure = new Pressure(function.source().origin());
      states.put(loop, new LoopState(function.block(loop.header()), number, end, pressure));
    }
  }

  /** The blocks in loops, by the number of their innermost loop, and each header first. */
  private List<MachineBlock> blocksInLoopOrder() {
    return Arrays.stream(function.cfg().reversePostorder())
        .filter(block -> loops.around(block) != null)
        .mapToObj(function::block)
        .sorted(Comparator.comparingInt(block -> requireNonNull(around(block.id())).number))
        .toList();
  }

  /** The phis of a loop's header that get a new value on this block's edge back to it. */
  private List<Pseudo> phisUpdatedBy(MachineBlock block) {
    return block.edges().stream()
        .filter(edge -> loops.isHeader(edge.target()) && staysInLoop(block, edge))
        .flatMap(edge -> edge.copies().stream())
        .filter(copy -> !copy.to().equals(copy.from()))
        .map(MachineBlock.Copy::to)
        .toList();
  }

  private boolean staysInLoop(MachineBlock block, MachineBlock.Edge toHeader) {
    return loops.contains(requireNonNull(loops.around(toHeader.target())), block.id());
  }

  private static void recordDemands(
      MachineBlock block, LoopState loop, double frequency, IntList[] reads) {
    for (MachineInstruction instruction : block.instructions()) {
      if (instruction.isCall()) {
        loop.callFrequency += frequency;
      } else {
        loop.reserved = loop.reserved.with(instruction.reservedRegisters());
      }
      for (Access access : instruction.accesses()) {

        if (!access.isWrite()) {
          reads[access.pseudo().id()].addOnce(loop.number);
        }
      }
    }
    block.phiOperands().forEach(operand -> reads[operand.id()].addOnce(loop.number));
  }

  private void addToParent(Loop loop) {
    Loop parent = loop.parent();
    if (parent != null) {
      LoopState inner = stateOf(loop);
      LoopState outer = stateOf(parent);
      inner.parent = outer;
      outer.reserved = outer.reserved.with(inner.reserved);
      outer.callFrequency += inner.callFrequency;
      outer.endPosition = Math.max(outer.endPosition, inner.endPosition);
      outer.pressure().include(inner.pressure());
    }
  }

  private LoopState stateOf(Loop loop) {
    return requireNonNull(states.get(loop));
  }

  /** The innermost loop that holds the block. */
  public @Nullable LoopState around(int block) {
    Loop loop = loops.around(block);
    return loop == null ? null : stateOf(loop);
  }

  public boolean reads(LoopState loop, Pseudo pseudo) {
    return loop.enclosesAny(readIn[pseudo.id()]);
  }

  /** Whether it is among the {@code loopRegs} of a block of the loop. */
  public boolean updates(LoopState loop, Pseudo pseudo) {
    return loop.enclosesAny(updatedIn[pseudo.id()]);
  }

  List<Pseudo> loopRegs(int block) {
    return loopRegs.getOrDefault(block, List.of());
  }
}
