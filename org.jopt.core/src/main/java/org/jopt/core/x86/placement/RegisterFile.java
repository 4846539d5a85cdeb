package org.jopt.core.x86.placement;

import static java.util.Objects.requireNonNull;

import java.util.function.BiConsumer;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.RegisterSet;
import org.jspecify.annotations.Nullable;

/**
 * Which value each register holds at one point. A live value without a register is in its slot, or
 * has a recipe. One with a register is <em>dirty</em> if it is nowhere else.
 */
public final class RegisterFile {
  private static final int SIZE = Register.ALL.size();

  // By register. They mean nothing for one that is not occupied.
  private final @Nullable Pseudo[] holders = new Pseudo[SIZE];
  private final int[] ids = new int[SIZE];

  // Masks of registers.
  private int occupied;
  private int dirty;

  /** Takes on the state of the original, and gives itself. */
  public RegisterFile resetTo(RegisterFile original) {
    int used = Integer.SIZE - Integer.numberOfLeadingZeros(original.occupied);
    System.arraycopy(original.holders, 0, holders, 0, used);
    System.arraycopy(original.ids, 0, ids, 0, used);
    occupied = original.occupied;
    dirty = original.dirty;
    return this;
  }

  /** The mask of the registers that hold something. */
  public int occupied() {
    return occupied;
  }

  public @Nullable Pseudo holder(Register register) {
    return (occupied & register.bit()) == 0 ? null : holders[register.ordinal()];
  }

  /** The value in the first register of a mask of occupied ones. */
  public Pseudo lowestHolder(int mask) {
    return requireNonNull(holders[Integer.numberOfTrailingZeros(mask)]);
  }

  public @Nullable Register registerOf(Pseudo value) {
    int bit = bitOf(value);
    return bit == 0 ? null : Register.lowest(bit);
  }

  private int bitOf(Pseudo value) {
    int id = value.id();
    for (int i = 0, rest = occupied; rest != 0; i++, rest >>>= 1) {
      if (ids[i] == id && (rest & 1) != 0) {
        return 1 << i;
      }
    }
    return 0;
  }

  public boolean isDirty(Pseudo value) {
    return (dirty & bitOf(value)) != 0;
  }

  public void put(Register register, Pseudo value, boolean isDirty) {
    holders[register.ordinal()] = value;
    ids[register.ordinal()] = value.id();
    occupied |= register.bit();
    dirty = isDirty ? dirty | register.bit() : dirty & ~register.bit();
  }

  public void release(Pseudo value) {
    occupied &= ~bitOf(value);
  }

  /** Those registers of the pool that hold nothing. */
  public RegisterSet free(RegisterSet pool) {
    return new RegisterSet(pool.mask() & ~occupied);
  }

  /**
   * The mask of the registers that hold the same here and there, and are as dirty there as here.
   */
  public int alike(RegisterFile other) {
    int alike = occupied & other.occupied & (~dirty | other.dirty);
    for (int i = 0, rest = alike; rest != 0; i++, rest >>>= 1) {
      alike &= ids[i] == other.ids[i] ? -1 : ~(1 << i);
    }
    return alike;
  }

  /** In the order of the registers. */
  public void forEach(BiConsumer<Pseudo, Register> action) {
    for (int rest = occupied; rest != 0; rest &= rest - 1) {
      action.accept(lowestHolder(rest), Register.lowest(rest));
    }
  }
}
