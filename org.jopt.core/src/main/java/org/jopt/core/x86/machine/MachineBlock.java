package org.jopt.core.x86.machine;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Instruction;
import org.jopt.core.support.IdSet;
import org.jspecify.annotations.Nullable;

/**
 * The code of one reachable IR block, or of the function's start.
 *
 * @param source null for the start, which receives the parameters
 * @param phis what the edges into it assign
 * @param edges one for each successor; a handler's is the last
 * @param phiOperands what the phis of its successors read at its end, with repeats
 */
public record MachineBlock(
    int id,
    @Nullable Block source,
    List<Pseudo> phis,
    List<MachineInstruction> instructions,
    List<Edge> edges,
    List<Pseudo> phiOperands) {
  public MachineBlock(
      int id,
      @Nullable Block source,
      List<Pseudo> phis,
      List<MachineInstruction> instructions,
      List<Edge> edges) {
    this(id, source, phis, instructions, edges, operandsOn(edges));
  }

  /** A way out of the block, on which the target's phis are assigned, all at once. */
  public record Edge(int target, List<Copy> copies) {}

  /** What one phi gets on one edge. */
  public record Copy(Pseudo to, Datum from) {}

  /**
   * The machine instructions of one IR instruction: perhaps none, and not the one at the end.
   *
   * @param line the IR instruction's number in its block
   */
  public record Span(Instruction source, int line, int start, int end) {}

  /** A span for each IR instruction of the block. */
  public List<Span> spans() {
    List<Span> spans = new ArrayList<>();
    int end = 0;
    for (Instruction each : source == null ? List.<Instruction>of() : source.instructions()) {
      int start = end;
      while (end < instructions.size() && instructions.get(end).source() == each) {
        end++;
      }
      spans.add(new Span(each, spans.size(), start, end));
    }
    return spans;
  }

  /**
   * If it ends in an instruction that has a handler, that one's last destination: the object or
   * trap for {@code catch}. It is written on the handler's edge only, and all others on the normal
   * edge.
   */
  public @Nullable Access thrown() {
    if (source == null || source.terminator().unwind() == null) {
      return null;
    }
    Access[] accesses = instructions.get(instructions.size() - 1).accesses();
    return accesses[accesses.length - 1];
  }

  /** Whether it is a phi that the IR lacks: a handler's variable that a call to it would assign. */
  public boolean isAddedPhi(Pseudo phi) {
    return source != null
        && source.isHandler()
        && source.phis().stream().noneMatch(each -> each.result().equals(phi.variable()));
  }

  /** A new set of what its own phis and instructions assign or fold. */
  public IdSet written() {
    IdSet written = new IdSet();
    for (Pseudo phi : phis) {
      if (!isAddedPhi(phi)) {
        written.add(phi.id());
      }
    }
    for (MachineInstruction instruction : instructions) {
      for (int i = 0; i < instruction.folds().size(); i++) {
        written.add(instruction.folds().get(i).value().id());
      }
      for (Access access : instruction.accesses()) {
        if (access.isWrite()) {
          written.add(access.pseudo().id());
        }
      }
    }
    return written;
  }

  private static List<Pseudo> operandsOn(List<Edge> edges) {
    List<Pseudo> operands = new ArrayList<>();
    for (Edge edge : edges) {
      for (Copy copy : edge.copies()) {
        if (copy.from() instanceof Pseudo operand) {
          operands.add(operand);
        }
      }
    }
    return operands;
  }

  public MachineBlock withInstructions(List<MachineInstruction> replaced) {
    return new MachineBlock(id, source, phis, replaced, edges, phiOperands);
  }

  @Override
  public String toString() {
    return source == null ? "the start" : source.toString();
  }
}
