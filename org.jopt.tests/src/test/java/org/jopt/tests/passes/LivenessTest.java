package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.Liveness;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Variable;
import org.jopt.tests.generator.RandomProgram;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;

class LivenessTest {
  /** At a block's end, {@code unwinding} says that only the edge to the handler is open. */
  private record Point(Block block, int index, boolean unwinding) {
    Point(Block block, int index) {
      this(block, index, false);
    }
  }

  /** Searches forward from a point for a read of the variable that no assignment precedes. */
  private static boolean isRead(Function function, Variable variable, Point start) {
    Deque<Point> pending = new ArrayDeque<>(List.of(start));
    Set<Point> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Point point = pending.pop();
      Block block = point.block();
      if (!seen.add(point)) {
        continue;
      }
      if (point.index() == block.instructions().size()) {
        for (Label target : block.targets()) {
          Block next = function.block(target);
          if (point.unwinding() && !next.isHandler()) {
            continue;
          }
          if (next.phis().stream()
              .anyMatch(phi -> phi.incomingFrom(block.label()).equals(variable))) {
            return true;
          }
          pending.push(new Point(next, 0));
        }
        continue;
      }
      Instruction instruction = block.instructions().get(point.index());
      if (!instruction.isPhi() && instruction.uses().contains(variable)) {
        return true;
      }
      boolean assigned = instruction.results().contains(variable);
      if (!assigned || instruction.unwind() != null) {
        pending.push(new Point(block, point.index() + 1, assigned));
      }
    }
    return false;
  }

  @Test
  void aVariableIsLiveWhereAPathLeadsToARead() {
    for (int seed = 0; seed < 60; seed++) {
      Function function =
          Programs.parse(RandomProgram.of(seed).text()).function("main").orElseThrow();
      Facts facts = Facts.of(function);
      for (int id : facts.cfg().reversePostorder()) {
        Block block = function.block(id);
        for (int i = block.phiCount(); i < block.instructions().size(); i++) {
          Liveness.Around live = facts.liveness().around(block, block.instructions().get(i));
          assertThat(live.before()).isEqualTo(readFrom(function, new Point(block, i)));
          assertThat(live.after()).isEqualTo(readFrom(function, new Point(block, i + 1)));
        }
      }
    }
  }

  private static List<Variable> readFrom(Function function, Point point) {
    return function.variables().stream().filter(each -> isRead(function, each, point)).toList();
  }

  @Test
  void anInterruptCancelsAnAnalysis() {
    Function function = Programs.parse(RandomProgram.of(0).text()).function("main").orElseThrow();
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(Facts.of(function)::liveness).isInstanceOf(CancellationException.class);
    } finally {
      Thread.interrupted();
    }
  }
}
