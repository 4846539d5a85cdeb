package org.jopt.core.x86.machine;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An immutable set of registers, as a mask of their {@link Register#bit}s. */
public record RegisterSet(int mask) implements Iterable<Register> {
  public static final RegisterSet NONE = new RegisterSet(0);

  public static RegisterSet range(Register first, Register last) {
    return new RegisterSet(2 * last.bit() - first.bit());
  }

  /** The place if it is a register, else none. */
  public static RegisterSet at(MoveSource place) {
    return place instanceof Register register ? new RegisterSet(register.bit()) : NONE;
  }

  public boolean contains(Register register) {
    return (mask & register.bit()) != 0;
  }

  public boolean isEmpty() {
    return mask == 0;
  }

  public int size() {
    return Integer.bitCount(mask);
  }

  /** The same if the register is null. */
  public RegisterSet with(@Nullable Register register) {
    return register == null ? this : new RegisterSet(mask | register.bit());
  }

  public RegisterSet with(RegisterSet others) {
    return new RegisterSet(mask | others.mask);
  }

  public RegisterSet without(Register register) {
    return new RegisterSet(mask & ~register.bit());
  }

  public RegisterSet without(RegisterSet others) {
    return new RegisterSet(mask & ~others.mask);
  }

  public RegisterSet within(RegisterSet others) {
    return new RegisterSet(mask & others.mask);
  }

  /** In the order of the allocator's choice. */
  @Override
  public Iterator<Register> iterator() {
    return new Iterator<>() {
      private int rest = mask;

      @Override
      public boolean hasNext() {
        return rest != 0;
      }

      @Override
      public Register next() {
        if (rest == 0) {
          throw new NoSuchElementException();
        }
        Register lowest = Register.lowest(rest);
        rest &= rest - 1;
        return lowest;
      }
    };
  }
}
