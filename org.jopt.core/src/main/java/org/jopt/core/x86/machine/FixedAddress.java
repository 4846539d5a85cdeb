package org.jopt.core.x86.machine;

import org.jspecify.annotations.Nullable;

/** An address that is the same throughout a call: that of a symbol, or one in a stack item. */
public record FixedAddress(MachineOperand.Memory place) implements Recipe {
  /** Null if this {@link Operation#ADDRESS} reads a register, or cuts its result. */
  static @Nullable FixedAddress madeBy(MachineInstruction address) {
    return address.access(0).width() == Width.QUAD
            && address.operand(1) instanceof MachineOperand.Memory place
            && place.index() == null
            && !(place.base() instanceof Access base && base.pseudo().needsRegister())
        ? new FixedAddress(place)
        : null;
  }
}
