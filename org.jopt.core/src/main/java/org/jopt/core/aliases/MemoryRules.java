package org.jopt.core.aliases;

import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Data;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.symbols.Symbol;
import org.jspecify.annotations.Nullable;

/** Pointers at known offsets, and loads from read-only data, strings and arrays. */
final class MemoryRules {
  private MemoryRules() {}

  /** The result of an {@code addr}, or the address of a load, as {@code itself} with its offset. */
  static @Nullable Knowledge pointer(Resolver resolver, Located site, Knowledge itself) {
    Operand.Address address = site.instruction().address();
    Knowledge base = resolver.read(site, 0);
    long distance = address.offset();
    if (address.index() != null) {
      Knowledge index = resolver.read(site, 1);
      if (index == null || !(index.fixedValue() instanceof Constant constant)) {
        return null;
      }
      distance += constant.bits() * address.scale();
    }
    return base == null ? null : itself.offsetFrom(base, distance);
  }

  static @Nullable Knowledge load(Resolver resolver, Located site, Knowledge itself) {
    Knowledge address = pointer(resolver, site, itself);
    if (address == null) {
      return null;
    }
    Type type = site.instruction().type();
    long offset = address.offset();
    Located maker = address.root().maker();
    if (maker != null && maker.opcode() == Opcode.CONSTARRAY) {
      boolean isElement =
          maker.instruction().type() == type
              && offset >= 0
              && offset % type.size() == 0
              && offset / type.size() < maker.instruction().values().size();
      return isElement ? resolver.read(maker, (int) (offset / type.size())) : null;
    }
    if (maker != null
        && maker.instruction().operands().size() == 1
        && maker.instruction().operands().get(0) instanceof Operand.Bytes text) {
      Constant value =
          new ReadOnlyBytes(List.of(new Data.Text(text), new Data.Zeros(1))).scalar(offset, type);
      return value == null ? null : resolver.fixed(value, maker.instruction().origin());
    }
    if (!(resolver.declared(address.root().fixedValue(), Symbol.Kind.READ_ONLY_DATA)
        instanceof Data data)) {
      return null;
    }
    Data.Pointer pointer = type == Scalar.PTR ? resolver.bytes(data).pointer(offset) : null;
    if (pointer != null) {
      Knowledge target = resolver.fixed(pointer.symbol(), data.origin());
      return pointer.offset() == 0 ? target : itself.offsetFrom(target, pointer.offset());
    }
    Constant value = resolver.bytes(data).scalar(offset, type);
    return value == null ? null : resolver.fixed(value, data.origin());
  }
}
