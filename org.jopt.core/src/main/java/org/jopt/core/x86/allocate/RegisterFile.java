package org.jopt.core.x86.allocate;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jspecify.annotations.Nullable;

/**
 * Which value each register holds at one point. A live value without a register is in its slot, or
 * has a recipe. One with a register is <em>dirty</em> if it is nowhere else.
 */
final class RegisterFile {
  private final @Nullable Pseudo[] holders;
  private final Set<Register> dirty = EnumSet.noneOf(Register.class);

  RegisterFile() {
    holders = new Pseudo[Register.ALL.size()];
  }

  RegisterFile(RegisterFile original) {
    holders = original.holders.clone();
    dirty.addAll(original.dirty);
  }

  @Nullable Pseudo holder(Register register) {
    return holders[register.ordinal()];
  }

  @Nullable Register registerOf(Pseudo value) {
    for (int i = 0; i < holders.length; i++) {
      if (value.equals(holders[i])) {
        return Register.ALL.get(i);
      }
    }
    return null;
  }

  boolean isDirty(Pseudo value) {
    Register register = registerOf(value);
    return register != null && dirty.contains(register);
  }

  void put(Register register, Pseudo value, boolean isDirty) {
    holders[register.ordinal()] = value;
    if (isDirty) {
      dirty.add(register);
    } else {
      dirty.remove(register);
    }
  }

  void release(Pseudo value) {
    Register register = registerOf(value);
    if (register != null) {
      holders[register.ordinal()] = null;
    }
  }

  /** A new set of those registers of the pool that hold nothing. */
  Set<Register> free(Set<Register> pool) {
    Set<Register> free = EnumSet.noneOf(Register.class);
    free.addAll(pool);
    free.removeIf(register -> holder(register) != null);
    return free;
  }

  /** A snapshot, in the order of the registers. */
  Map<Pseudo, Register> contents() {
    Map<Pseudo, Register> contents = new LinkedHashMap<>();
    for (Register register : Register.ALL) {
      Pseudo value = holder(register);
      if (value != null) {
        contents.put(value, register);
      }
    }
    return contents;
  }
}
