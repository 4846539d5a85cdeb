package org.jopt.core.symbols;

import java.util.Optional;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jspecify.annotations.Nullable;

/** The name that a {@code closure}, {@code sibling} or {@code captured} reads from a set. */
public record SetRead(String name, boolean isCaptured) {
  /** Nothing for any other instruction. */
  public static Optional<SetRead> of(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return (opcode == Opcode.CLOSURE || opcode == Opcode.SIBLING || opcode == Opcode.CAPTURED)
            && instruction.operands().size() > 1
            && instruction.operands().get(1) instanceof Operand.Name name
        ? Optional.of(new SetRead(name.name(), opcode == Opcode.CAPTURED))
        : Optional.empty();
  }

  /** The shape that gives the name its offset; null if no set in the file has it. */
  public @Nullable ClosureShape shapeIn(Symbols symbols) {
    return isCaptured ? symbols.shapeOfCapture(name) : symbols.shapeOfClosure(name);
  }
}
