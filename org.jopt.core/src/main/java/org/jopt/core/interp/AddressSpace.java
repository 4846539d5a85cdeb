package org.jopt.core.interp;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jopt.core.ir.Instruction;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** The live allocations, the limit on their size, and the rules for reaching them. */
final class AddressSpace {
  /** What an allocation or object counts toward the limit besides its bytes. */
  static final int OVERHEAD = 128;

  private static final int RECENT = 1 << 12;

  private final SourceFile source;
  private final long limit;
  private final Map<Integer, Allocation> live = new HashMap<>();

  /** Spares most look-ups in the map, and remembers ended allocations for a better message. */
  private final @Nullable Allocation[] recent = new Allocation[RECENT];

  private int lastNumber;
  private long used;

  AddressSpace(SourceFile source, long limit) {
    this.source = source;
    this.limit = limit;
  }

  Allocation allocate(Allocation.Kind kind, long size, Origin origin, String symbol) {
    return allocate(kind, size, origin, symbol, null);
  }

  private Allocation allocate(
      Allocation.Kind kind, long size, Origin origin, String symbol, @Nullable Instruction maker) {
    if (lastNumber == Integer.MAX_VALUE) {
      throw new Fault("the interpreter's limit of " + lastNumber + " allocations is reached");
    }
    reserve(size);
    reserve(OVERHEAD);
    Allocation allocation = new Allocation(++lastNumber, kind, size, origin, symbol, maker);
    live.put(allocation.number, allocation);
    recent[allocation.number & (RECENT - 1)] = allocation;
    return allocation;
  }

  Allocation allocateImmutable(Instruction maker, long size, String symbol) {
    return allocate(Allocation.Kind.madeBy(maker.opcode()), size, maker.origin(), symbol, maker);
  }

  void release(Allocation allocation) {
    allocation.end();
    live.remove(allocation.number);
    unreserve(allocation.size + OVERHEAD);
  }

  /** Counts bytes toward the limit. */
  void reserve(long bytes) {
    if (bytes < 0 || bytes > limit - used) {
      String amount = limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : limit + " bytes";
      throw new Fault(
          "this passes the interpreter's memory limit of " + amount + "; use jopt compile");
    }
    used += bytes;
  }

  void unreserve(long bytes) {
    used -= bytes;
  }

  /** Lets go of everything, without allocating, to make room for a last message. */
  void abandon() {
    live.clear();
    Arrays.fill(recent, null);
  }

  /** The allocation numbered {@code home}, if it is live and holds all of these bytes. */
  Allocation reach(int home, long address, long count, boolean writes) {
    Allocation allocation = find(home);
    String access = writes ? "write" : "read";
    if (allocation == null || !allocation.isLive()) {
      throw new Fault(access + " through " + describeDead(home, allocation));
    }
    String readers = allocation.kind.readers();
    if (readers != null) {
      throw writes
          ? readOnly(allocation)
          : new Fault(
              "read of the bytes of %s; use %s".formatted(allocation.describe(source), readers));
    }
    long offset = address - allocation.base();
    if (offset < 0 || count > allocation.size - offset) {
      throw outside(allocation, access, offset, count);
    }
    if (writes && allocation.isReadOnly()) {
      throw readOnly(allocation);
    }
    return allocation;
  }

  private Fault readOnly(Allocation allocation) {
    return new Fault("write to " + allocation.describe(source) + ", which is read-only");
  }

  void free(int home, long address) {
    Allocation allocation = find(home);
    if (allocation == null || !allocation.isLive()) {
      throw new Fault("free of " + describeDead(home, allocation));
    }
    if (allocation.kind != Allocation.Kind.HEAP) {
      throw new Fault("free of " + allocation.describe(source) + ", which is not from alloc");
    }
    if (address != allocation.base()) {
      throw new Fault(
          "free at offset %s of %s; only its start can be freed"
              .formatted(address - allocation.base(), allocation.describe(source)));
    }
    release(allocation);
  }

  /** The allocation with this number if it is live, and perhaps if it has ended. */
  @Nullable Allocation find(int number) {
    Allocation allocation = recent[number & (RECENT - 1)];
    if (allocation != null && allocation.number == number) {
      return allocation;
    }
    allocation = live.get(number);
    recent[number & (RECENT - 1)] = allocation;
    return allocation;
  }

  private Fault outside(Allocation allocation, String access, long offset, long count) {
    String name = allocation.describe(source);
    return new Fault(
        switch (allocation.kind) {
          case EXTERNAL ->
              name + " is extern, so the interpreter cannot reach it; use jopt compile";
          case FUNCTION -> access + " through a pointer to " + name;
          default ->
              "%s of %s at offset %s is outside %s, which has %s"
                  .formatted(access, bytes(count), offset, name, bytes(allocation.size));
        });
  }

  /** What a pointer is whose allocation {@link #find} does not give live. */
  String describeDead(int number, @Nullable Allocation ended) {
    if (ended != null) {
      boolean freed = ended.kind == Allocation.Kind.HEAP;
      return "a pointer to "
          + ended.describe(source)
          + (freed
              ? ", which has been freed"
              : ended.restored
                  ? ", which stack.restore has ended"
                  : ", whose function has returned");
    }
    if (number == 0) {
      return "a null pointer";
    }
    return number > 0 && number <= lastNumber
        ? "a pointer to memory that has been freed, or whose function has returned"
        : "a pointer that comes from no allocation";
  }

  private static String bytes(long count) {
    return count + (count == 1 ? " byte" : " bytes");
  }
}
