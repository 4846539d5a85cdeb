package org.jopt.core.llvm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;

/** Loads and stores of any type. They touch exactly the bytes that LLVM's do. */
final class Accesses {
  /** A load or store that moves some bytes of one part. */
  private record Chunk(Scalar type, long offset, int shift) {}

  private final LineCode code;

  Accesses(LineCode code) {
    this.code = code;
  }

  List<Value> load(LlvmType type, Value pointer, boolean isVolatile) {
    Opcode opcode = isVolatile ? Opcode.LOAD_VOLATILE : Opcode.LOAD;
    List<Value> parts = new ArrayList<>();
    for (Leaf leaf : Leaf.of(type, code.origin())) {
      for (int i = 0; i < leaf.parts().size(); i++) {
        Value part = null;
        for (Chunk chunk : chunks(leaf, i)) {
          Value loaded = code.emit(opcode, chunk.type(), code.address(pointer, chunk.offset()));
          Value wide = code.resize(loaded, leaf.parts().get(i), false);
          part =
              part == null
                  ? wide
                  : code.apply(Opcode.OR, part, code.apply(Opcode.SHL, wide, chunk.shift()));
        }
        parts.add(requireNonNull(part));
      }
    }
    return parts;
  }

  void store(LlvmType type, List<Value> value, Value pointer, boolean isVolatile) {
    Opcode opcode = isVolatile ? Opcode.STORE_VOLATILE : Opcode.STORE;
    Iterator<Value> parts = value.iterator();
    for (Leaf leaf : Leaf.of(type, code.origin())) {
      for (int i = 0; i < leaf.parts().size(); i++) {
        Value part = parts.next();
        for (Chunk chunk : chunks(leaf, i)) {
          Value low = chunk.shift() == 0 ? part : code.apply(Opcode.USHR, part, chunk.shift());
          Value stored = code.resize(low, chunk.type(), false);
          code.perform(opcode, chunk.type(), stored, code.address(pointer, chunk.offset()));
        }
      }
    }
  }

  private static List<Chunk> chunks(Leaf leaf, int part) {
    if (!(leaf.type() instanceof LlvmType.Int integer) || integer.width() == 1) {
      return List.of(new Chunk(leaf.parts().get(part), leaf.offset(), 0));
    }
    List<Chunk> chunks = new ArrayList<>(1);
    int bytes = Math.min(Long.BYTES, integer.storedBytes() - Long.BYTES * part);
    for (int done = 0; done < bytes; ) {
      int size = Integer.highestOneBit(bytes - done);
      long offset = leaf.offset() + (long) Long.BYTES * part + done;
      chunks.add(new Chunk(Scalar.integer(size), offset, 8 * done));
      done += size;
    }
    return chunks;
  }
}
