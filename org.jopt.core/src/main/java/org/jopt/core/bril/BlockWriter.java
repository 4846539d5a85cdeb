package org.jopt.core.bril;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;

/** Fills one block. The comments of a Bril instruction go to the next line that is written. */
final class BlockWriter {
  private final Block block;
  private final List<Instruction> phis = new ArrayList<>();
  private final List<Instruction> others = new ArrayList<>();
  private Comments waiting = Comments.NONE;
  private Origin origin;

  BlockWriter(Block block) {
    this.block = block;
    this.origin = block.origin();
  }

  /** Says what the following lines come from. */
  void begin(Origin from, Comments comments) {
    origin = from;
    waiting = comments.below(waiting, "");
  }

  void assign(Variable result, Opcode opcode, Type type, Operand... operands) {
    add(new Instruction(opcode, type, List.of(result), List.of(operands), origin));
  }

  void copy(Variable result, Value source) {
    add(Instruction.copy(result, source, origin));
  }

  void effect(Opcode opcode, Type type, List<? extends Operand> operands) {
    add(new Instruction(opcode, type, List.of(), operands, origin));
  }

  /** Adds a phi at the top of the block, wherever its Bril instruction stands. */
  void phi(Variable result, List<Operand.Incoming> incoming) {
    add(Instruction.phi(result, incoming, origin));
  }

  void add(Instruction instruction) {
    (instruction.isPhi() ? phis : others)
        .add(waiting.isEmpty() ? instruction : instruction.withComments(waiting));
    waiting = Comments.NONE;
  }

  void finish() {
    block.instructions().addAll(phis);
    block.instructions().addAll(others);
  }
}
