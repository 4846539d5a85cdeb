package org.jopt.core.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jopt.core.analysis.Cfg;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;

/** Edits of control flow that keep phis in step. */
public final class Edges {
  private Edges() {}

  /** Puts a new block on the edges from one block to another, which is no handler. */
  public static Block split(Function function, Block from, Block to) {
    String name = from.label().name() + "." + to.label().name();
    Block middle = function.addBlockAfter(from, name, from.terminator().origin());
    middle.instructions().add(Instruction.jump(to.label(), from.terminator().origin()));
    reroute(function, List.of(from), to, middle);
    return middle;
  }

  /** The block through which all entries reach a loop's header, made if there is none. */
  public static Block preheader(Function function, Block header, List<Block> entries) {
    if (header != function.entry()
        && entries.size() == 1
        && entries.get(0).terminator().opcode() == Opcode.JUMP) {
      return entries.get(0);
    }
    Block preheader =
        function.addBlockBefore(header, header.label().name() + ".pre", header.origin());
    preheader.instructions().add(Instruction.jump(header.label(), header.origin()));
    reroute(function, entries, header, preheader);
    return preheader;
  }

  /** Sends the sources through a block that jumps to the target, merging their phi operands. */
  private static void reroute(Function function, List<Block> sources, Block target, Block via) {
    Set<Label> moved = sources.stream().map(Block::label).collect(Collectors.toSet());
    sources.forEach(source -> retarget(source, target, via));
    target.phis().replaceAll(phi -> mergeOperands(function, phi, moved, via));
  }

  private static Instruction mergeOperands(
      Function function, Instruction phi, Set<Label> moved, Block via) {
    List<Operand.Incoming> operands = new ArrayList<>(phi.incoming());
    List<Operand.Incoming> merged =
        operands.stream().filter(in -> moved.contains(in.from())).toList();
    Value value = merged.get(0).value();
    if (merged.stream().map(Operand.Incoming::value).distinct().count() > 1) {
      Variable joined = function.newVersion(phi.result());
      via.addBeforeTerminator(List.of(Instruction.phi(joined, merged, phi.origin())));
      value = joined;
    }
    operands.set(operands.indexOf(merged.get(0)), new Operand.Incoming(via.label(), value));
    operands.removeIf(incoming -> moved.contains(incoming.from()));
    return phi.withOperands(operands);
  }

  /** Removes and gives the blocks that no path from the entry leads to. */
  public static List<Block> removeUnreachable(Function function) {
    Cfg cfg = Cfg.of(function);
    Predicate<Block> unreachable = block -> !cfg.isReachable(block.id());
    List<Block> removed = function.blocks().stream().filter(unreachable).toList();
    if (!removed.isEmpty()) {
      function.removeBlocks(unreachable);
      function
          .blocks()
          .forEach(block -> block.phis().replaceAll(phi -> withReachableOperands(phi, cfg)));
    }
    return removed;
  }

  private static Instruction withReachableOperands(Instruction phi, Cfg cfg) {
    List<Operand.Incoming> kept =
        phi.incoming().stream().filter(each -> cfg.isReachable(each.from().id())).toList();
    return kept.size() == phi.operands().size() ? phi : phi.withOperands(kept);
  }

  /** Changes only the terminator; phis are the caller's concern. */
  public static void retarget(Block source, Block from, Block to) {
    source.setTerminator(
        source.terminator().mapTargets(label -> label.equals(from.label()) ? to.label() : label));
  }
}
