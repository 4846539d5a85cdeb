package org.jopt.core.x86.emit;

import org.jopt.core.x86.machine.ClassSymbol;
import org.jopt.core.x86.machine.Global;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineOperand;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.StackSlot;
import org.jopt.core.x86.machine.Width;
import org.jspecify.annotations.Nullable;

/** Spells addresses. */
final class Addresses {
  private Addresses() {}

  /** Appends it. The places are those of its base and index, where they are pseudo-registers. */
  static void write(
      EmitContext unit,
      MachineOperand.Memory memory,
      @Nullable Location base,
      @Nullable Location index) {
    StringBuilder text = unit.out().text();
    if (base == null) {
      String symbol =
          memory.base() instanceof Global global
              ? unit.linkage().nameOf(global)
              : unit.classes().nameOf((ClassSymbol) memory.base());
      text.append(Assembly.plus(symbol, memory.offset())).append("(%rip)");
      return;
    }
    int offset = memory.offset() + (base instanceof StackSlot item ? item.offset() : 0);
    if (offset != 0) {
      text.append(offset);
    }
    text.append('(').append(base instanceof Register register ? register.part(Width.QUAD) : "%rbp");
    if (index instanceof Register register) {
      text.append(',').append(register.part(Width.QUAD)).append(',').append(memory.scale());
    }
    text.append(')');
  }
}
