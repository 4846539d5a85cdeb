package org.jopt.core.immutable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;

/**
 * What an instruction that makes immutable data puts in memory, whether it stands in a function or
 * in a {@code const}. Bytes that no part covers are zero.
 *
 * @param parts by rising offset
 */
public record Blueprint(long bytes, List<Blueprint.Part> parts) {
  /** The size of a tag, a field or a captured value. */
  public static final int CELL = Long.BYTES;

  /** No memory holds a block this long, and stopping here keeps offsets from overflowing. */
  private static final long IMPOSSIBLE_FIELD = 1L << 56;

  /** Something that lies at an offset from the address that the instruction gives. */
  public sealed interface Part {
    int offset();
  }

  /** The instruction's value at this position, at the width of its type. */
  public record Stored(int offset, int position) implements Part {}

  /** The address that the instruction gives. */
  public record OwnAddress(int offset) implements Part {}

  /** A string's bytes, without the final zero. */
  public record Text(int offset, Operand.Bytes bytes) implements Part {}

  public static Blueprint of(Instruction maker) {
    return switch (maker.opcode()) {
      case BLOCK -> row(maker, CELL);
      case BOX, CONSTARRAY -> row(maker, maker.type().size());
      case STRING -> string((Operand.Bytes) maker.operands().get(0));
      case CLOSURES -> set(SetLayout.of(maker));
      case INITIALIZED ->
          new Blueprint(fieldOffset(ImmutableOperands.count(maker)), List.of(new Stored(0, 0)));
      default -> throw new IllegalArgumentException(maker.opcode() + " makes no immutable data");
    };
  }

  /** How many of its first values are the functions of closures, which are only ever called. */
  public static int closureCount(Instruction maker) {
    return maker.opcode() == Opcode.CLOSURES ? SetLayout.of(maker).shape().closures().size() : 0;
  }

  /** A block starts with its tag. */
  public static long fieldOffset(long field) {
    return CELL * (1 + Math.min(field, IMPOSSIBLE_FIELD));
  }

  private static Blueprint row(Instruction maker, int width) {
    int count = maker.values().size();
    return new Blueprint(
        (long) count * width,
        IntStream.range(0, count).<Part>mapToObj(i -> new Stored(i * width, i)).toList());
  }

  private static Blueprint string(Operand.Bytes text) {
    return new Blueprint(text.latin1().length() + 1L, List.of(new Text(0, text)));
  }

  private static Blueprint set(SetLayout layout) {
    int closures = layout.shape().closures().size();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < layout.shape().captures().size(); i++) {
      parts.add(new Stored(i * CELL, closures + i));
    }
    for (int i = 0; i < closures; i++) {
      parts.add(new Stored(layout.closureOffset(i), i));
      if (layout.linksBack()) {
        parts.add(new OwnAddress(layout.closureOffset(i) + SetLayout.LINK_OFFSET));
      }
    }
    return new Blueprint(layout.closureOffset(closures), parts);
  }
}
