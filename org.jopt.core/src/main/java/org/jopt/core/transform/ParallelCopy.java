package org.jopt.core.transform;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Comments;

/** Copies that all read before any writes, as a block's phis do, put into a sequence. */
public final class ParallelCopy {
  private final Map<Variable, Instruction> pending = new LinkedHashMap<>();

  /** What the phis do on the edge from this predecessor. */
  public static ParallelCopy onEdge(List<Instruction> phis, Label predecessor) {
    ParallelCopy copies = new ParallelCopy();
    for (Instruction phi : phis) {
      copies.add(phi, phi.incomingFrom(predecessor));
    }
    return copies;
  }

  /** The same for every predecessor, in one look at each phi. */
  public static Map<Label, ParallelCopy> onEdges(List<Instruction> phis) {
    Map<Label, ParallelCopy> copies = new HashMap<>();
    for (Instruction phi : phis) {
      for (Operand.Incoming incoming : phi.incoming()) {
        copies
            .computeIfAbsent(incoming.from(), key -> new ParallelCopy())
            .add(phi, incoming.value());
      }
    }
    return copies;
  }

  private void add(Instruction phi, Value source) {
    if (!source.equals(phi.result())) {
      pending.put(phi.result(), Instruction.copy(phi.result(), source, phi.origin()));
    }
  }

  /** The copies in a safe order. Each cycle costs one new variable. Call it once. */
  public List<Instruction> sequence(Function function) {
    Map<Value, Integer> readers = new HashMap<>();
    pending.values().forEach(copy -> readers.merge(copy.value(0), 1, Integer::sum));
    Deque<Variable> ready = new ArrayDeque<>();
    pending.keySet().stream().filter(result -> !readers.containsKey(result)).forEach(ready::add);
    Map<Value, Value> saved = new HashMap<>();
    List<Instruction> sequence = new ArrayList<>();
    while (!pending.isEmpty()) {
      if (ready.isEmpty()) {
        Instruction onCycle = pending.values().iterator().next();
        Variable spare = function.newVersion(onCycle.result());
        sequence.add(Instruction.copy(spare, onCycle.result(), onCycle.origin()));
        saved.put(onCycle.result(), spare);
        ready.add(onCycle.result());
      }
      Instruction copy = requireNonNull(pending.remove(ready.remove()));
      sequence.add(copy.mapValues(source -> saved.getOrDefault(source, source)));
      if (readers.merge(copy.value(0), -1, Integer::sum) == 0
          && copy.value(0) instanceof Variable free
          && pending.containsKey(free)) {
        ready.add(free);
      }
    }
    return sequence;
  }

  /** Turns the phis of a block that has one predecessor into copies, keeping their comments. */
  public static void replacePhis(Function function, Block block, Label predecessor) {
    List<Instruction> copies = onEdge(block.phis(), predecessor).sequence(function);
    takeComments(copies, block);
    block.instructions().addAll(block.phiCount(), copies);
    block.removeIf(Instruction::isPhi);
  }

  /** Moves the comments of a block's phis to those of the copies that assign the same variable. */
  public static void takeComments(List<Instruction> copies, Block block) {
    List<Instruction> phis = block.phis();
    Map<Variable, Integer> positions = new HashMap<>();
    for (int i = 0; i < phis.size(); i++) {
      positions.put(phis.get(i).result(), i);
    }
    copies.replaceAll(
        copy -> {
          Integer position = positions.get(copy.result());
          if (position == null) {
            return copy;
          }
          Comments comments = phis.get(position).comments();
          phis.set(position, phis.get(position).withComments(comments.detached()));
          return copy.withComments(comments.attached());
        });
  }
}
