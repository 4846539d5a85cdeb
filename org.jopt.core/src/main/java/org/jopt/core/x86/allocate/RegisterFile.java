package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.RegisterSet;
import org.jspecify.annotations.Nullable;

/**
 * Which value each register holds at one point. A live value without a register is in its slot, or
 * has a recipe. One with a register is <em>dirty</em> if it is nowhere else.
 */
final class RegisterFile {
  private final @Nullable Pseudo[] holders;

  // Masks of registers.
  private int occupied;
  private int dirty;

  RegisterFile() {
    holders = new Pseudo[Register.ALL.size()];
  }

  RegisterFile(RegisterFile original) {
    holders = original.holders.clone();
    occupied = original.occupied;
    dirty = original.dirty;
  }

  @Nullable Pseudo holder(Register register) {
    return holders[register.ordinal()];
  }

  @Nullable Register registerOf(Pseudo value) {
    for (int rest = occupied; rest != 0; rest &= rest - 1) {
      int i = Integer.numberOfTrailingZeros(rest);
      if (requireNonNull(holders[i]).id() == value.id()) {
        return Register.ALL.get(i);
      }
    }
    return null;
  }

  boolean isDirty(Pseudo value) {
    Register register = registerOf(value);
    return register != null && (dirty & register.bit()) != 0;
  }

  void put(Register register, Pseudo value, boolean isDirty) {
    holders[register.ordinal()] = value;
    occupied |= register.bit();
    dirty = isDirty ? dirty | register.bit() : dirty & ~register.bit();
  }

  void release(Pseudo value) {
    Register register = registerOf(value);
    if (register != null) {
      holders[register.ordinal()] = null;
      occupied &= ~register.bit();
    }
  }

  /** Those registers of the pool that hold nothing. */
  RegisterSet free(RegisterSet pool) {
    return pool.without(new RegisterSet(occupied));
  }

  /** In the order of the registers. */
  void forEach(BiConsumer<Pseudo, Register> action) {
    for (Register register : new RegisterSet(occupied)) {
      action.accept(requireNonNull(holder(register)), register);
    }
  }

  /** A snapshot, in the order of the registers. */
  Map<Pseudo, Register> contents() {
    Map<Pseudo, Register> contents = new LinkedHashMap<>(2 * Integer.bitCount(occupied));
    forEach(contents::put);
    return contents;
  }
}
