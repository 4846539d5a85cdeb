package org.jopt.core.aliases;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Data;
import org.jopt.core.ir.Literals;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** The contents of data, by offset. The bytes of an address are not known. */
final class ReadOnlyBytes {
  private final TreeMap<Long, Data.Item> items = new TreeMap<>();
  private long size;

  ReadOnlyBytes(List<Data.Item> contents) {
    for (Data.Item item : contents) {
      items.put(size, item);
      size += item.size();
    }
  }

  Data.@Nullable Pointer pointer(long offset) {
    return items.get(offset) instanceof Data.Pointer pointer ? pointer : null;
  }

  /** Null if the bytes are out of range, unknown, or no value of the type. */
  @Nullable Constant scalar(long offset, Type type) {
    if (offset < 0 || offset > size - type.size()) {
      return null;
    }
    long bits = 0;
    for (int i = type.size() - 1; i >= 0; i--) {
      Map.Entry<Long, Data.Item> holder = requireNonNull(items.floorEntry(offset + i));
      int within = (int) (offset + i - holder.getKey());
      bits <<= 8;
      if (holder.getValue() instanceof Data.Pointer) {
        return null;
      } else if (holder.getValue() instanceof Data.Literal literal) {
        bits |= literal.value().bits() >>> 8 * within & 0xFF;
      } else if (holder.getValue() instanceof Data.Text text) {
        bits |= text.bytes().latin1().charAt(within);
      }
    }
    return Literals.canSpell((Scalar) type, bits) ? Constant.of(type, bits) : null;
  }
}
