package org.jopt.core.passes.fold;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jspecify.annotations.Nullable;

/** Moves arithmetic into an address, as far as a machine's addressing modes reach. */
final class AddressRules {
  private static final Set<Long> SCALES = Set.of(1L, 2L, 4L, 8L);

  private AddressRules() {}

  static @Nullable Simpler apply(Instruction access, int block, Producers producers) {
    Operand.Address address = access.address();
    if (access.opcode() == Opcode.ADDR && address.index() == null && address.offset() == 0) {
      return Simpler.copy(access, address.base(), "it adds nothing");
    }
    Operand.Address joined = withBase(address, block, producers);
    if (joined == null) {
      joined = withIndex(address, producers);
    }
    if (joined == null || joined.offset() != (int) joined.offset()) {
      return null;
    }
    List<Operand> operands = new ArrayList<>(access.operands());
    operands.set(operands.get(0) == address ? 0 : 1, joined.folded());
    return new Simpler(access.withOperands(operands), "the address can do the arithmetic");
  }

  private static Operand.@Nullable Address withBase(
      Operand.Address outer, int block, Producers producers) {
    Instruction made = producers.of(outer.base(), Opcode.ADDR);
    if (made == null) {
      return null;
    }
    Operand.Address inner = made.address();
    // An index that is added outside a loop would cost a register all through it.
    if (inner.index() != null
        && (outer.index() != null
            || !SCALES.contains(inner.scale())
            || producers.runsMoreOften(block, made))) {
      return null;
    }
    Operand.Address indexed = inner.index() != null ? inner : outer;
    return new Operand.Address(
        inner.base(), indexed.index(), indexed.scale(), inner.offset() + outer.offset());
  }

  private static Operand.@Nullable Address withIndex(Operand.Address address, Producers producers) {
    LiteralOperation term = LiteralOperation.of(producers.of(address.index()));
    if (term == null) {
      return null;
    }
    long scale = address.scale();
    if (term.opcode() == Opcode.ADD) {
      long offset = address.offset() + term.bits() * scale;
      return new Operand.Address(address.base(), term.value(), scale, offset);
    }
    long factor =
        switch (term.opcode()) {
          case MUL -> term.bits();
          case SHL -> 1L << term.bits();
          default -> 0;
        };
    return SCALES.contains(scale * factor)
        ? new Operand.Address(address.base(), term.value(), scale * factor, address.offset())
        : null;
  }
}
