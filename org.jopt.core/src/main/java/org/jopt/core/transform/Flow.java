package org.jopt.core.transform;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.StableVariables;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * A function's edges while they are being changed. Each edge holds the values that it passes to its
 * target's phis, so that an edit costs the same however wide those are; {@link #finish} writes them
 * back.
 */
public final class Flow {
  private final Facts before;
  private final Function function;
  private final Remarks remarks;
  private final List<Block> blocks = new ArrayList<>();

  /** By the id of their target. */
  private final List<Map<Block, List<Value>>> arrivals = new ArrayList<>();

  private final Set<Block> rewired = new HashSet<>();
  private final Set<Block> removed = new HashSet<>();
  private final StableVariables stable;
  private boolean changed;

  public Flow(Function function, Remarks remarks) {
    this.function = function;
    this.remarks = remarks;
    before = Facts.of(function);
    before.loops();
    for (Block block : function.blocks()) {
      for (int to : before.cfg().successors(block.id())) {
        into(function.block(to)).put(block, new ArrayList<>(0));
      }
    }
    for (Block block : function.blocks()) {
      for (int i = 0, phis = block.phiCount(); i < phis; i++) {
        for (Operand.Incoming in : block.instructions().get(i).incoming()) {
          passed(function.block(in.from()), block).add(in.value());
        }
      }
    }
    for (int block : before.dominators().preorder()) {
      blocks.add(function.block(block));
    }
    stable = before.variables();
  }

  public Function function() {
    return function;
  }

  /** The blocks that were reachable, each after its dominators. Some may have gone since. */
  public List<Block> blocks() {
    return blocks;
  }

  public boolean exists(Block block) {
    return !removed.contains(block);
  }

  /** As it was before any edit. */
  public boolean dominates(Block above, Block below) {
    return before.dominators().dominates(above.id(), below.id());
  }

  /** The entry and the headers of loops, which keep their place. */
  public boolean isHeader(Block block) {
    return block == function.entry()
        || (block.id() < before.cfg().size() && before.loops().isHeader(block.id()));
  }

  /** As they were before any edit. */
  public StableVariables variables() {
    return stable;
  }

  private Map<Block, List<Value>> into(Block block) {
    while (arrivals.size() <= block.id()) {
      arrivals.add(new LinkedHashMap<>(4));
    }
    return arrivals.get(block.id());
  }

  public Set<Block> predecessors(Block block) {
    return into(block).keySet();
  }

  /** Whether control comes to the block from that one alone. */
  public boolean followsOnly(Block block, Block predecessor) {
    return block != function.entry()
        && into(block).size() == 1
        && into(block).containsKey(predecessor);
  }

  /** The block that this one ends by jumping to, if it does. */
  public @Nullable Block jumpTarget(Block block) {
    return block.terminator().opcode() == Opcode.JUMP
        ? function.block(block.targets().get(0))
        : null;
  }

  /** One value for each of the target's phis. */
  public List<Value> passed(Block from, Block to) {
    return requireNonNull(into(to).get(from));
  }

  public void connect(Block from, Block to, List<Value> passed) {
    into(to).put(from, passed);
    rewired.add(to);
  }

  public void disconnect(Block from, Block to) {
    into(to).remove(from);
    rewired.add(to);
  }

  /** Ends the block in a jump, and drops its other edges. */
  public void jump(Block from, Block to, List<Value> passed) {
    from.targets().forEach(old -> disconnect(from, function.block(old)));
    from.setTerminator(from.terminator().recast(Opcode.JUMP, Scalar.VOID, List.of(to.label())));
    connect(from, to, passed);
  }

  /** Removes a block that no edge leads to any more. */
  public void remove(Block block) {
    block.targets().forEach(to -> disconnect(block, function.block(to)));
    removed.add(block);
  }

  /** Gives the block's phis the operands of its edges as they are now. */
  public void updatePhis(Block block) {
    List<Instruction> phis = block.phis();
    for (int i = 0; i < phis.size(); i++) {
      List<Operand.Incoming> operands = new ArrayList<>();
      for (Map.Entry<Block, List<Value>> edge : into(block).entrySet()) {
        operands.add(new Operand.Incoming(edge.getKey().label(), edge.getValue().get(i)));
      }
      phis.set(i, phis.get(i).withOperands(operands));
    }
  }

  public void done(Origin origin, Supplier<String> message) {
    remarks.done(origin, message);
    changed = true;
  }

  /** Makes the function whole again, and tells whether anything changed. */
  public boolean finish() {
    if (changed) {
      rewired.forEach(this::updatePhis);
      function.removeBlocks(removed::contains);
      for (Block block : Edges.removeUnreachable(function)) {
        if (block.id() < before.cfg().size()) {
          remarks.done(block.origin(), () -> "removed " + block + ", which no path leads to now");
        }
      }
    }
    return changed;
  }
}
