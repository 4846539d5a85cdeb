package org.jopt.core.x86.select;

import java.util.List;
import org.jopt.core.x86.machine.FlagEffect;
import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.MachineInstruction;
import org.jopt.core.x86.machine.Operation;
import org.jspecify.annotations.Nullable;

/** Instructions that can do their work without touching the flags, when those are in use. */
final class FlagSparing {
  private FlagSparing() {}

  /** The instruction if it leaves the flags alone, else an equal one that does, else null. */
  static @Nullable MachineInstruction variantOf(MachineInstruction instruction) {
    Operation operation = instruction.operation();
    if (operation.flags() == FlagEffect.UNCHANGED) {
      return instruction;
    }
    return switch (operation) {
      case ZERO ->
          instruction.replacedBy(Operation.MOVE, List.of(instruction.access(0), new Immediate(0)));
      default -> instruction.isSum() ? instruction.asAddress() : null;
    };
  }
}
