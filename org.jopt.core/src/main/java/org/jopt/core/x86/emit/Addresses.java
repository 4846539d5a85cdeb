package org.jopt.core.x86.emit;

import java.util.function.Function;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.ClassSymbol;
import org.jopt.core.x86.machine.Global;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineOperand;
import org.jopt.core.x86.machine.StackSlot;

/** Spells addresses. */
final class Addresses {
  private Addresses() {}

  /** The function gives the places of the pseudo-registers in it. */
  static String spell(
      EmitContext unit, MachineOperand.Memory memory, Function<Access, Location> places) {
    if (memory.base() instanceof Global global) {
      return Assembly.plus(unit.linkage().nameOf(global), memory.offset()) + "(%rip)";
    }
    if (memory.base() instanceof ClassSymbol symbol) {
      return Assembly.plus(unit.classes().nameOf(symbol), memory.offset()) + "(%rip)";
    }
    Location base = places.apply((Access) memory.base());
    int offset = memory.offset() + (base instanceof StackSlot item ? item.offset() : 0);
    String registers = base instanceof StackSlot ? "%rbp" : "%" + base;
    if (memory.index() != null) {
      registers += ",%" + places.apply(memory.index()) + "," + memory.scale();
    }
    return (offset == 0 ? "" : offset) + "(" + registers + ")";
  }
}
