package org.jopt.core.ir;

import java.util.List;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;

/** Static memory. Its items follow each other with no padding. */
public record Data(
    String name,
    boolean isPrivate,
    Storage storage,
    int alignment,
    List<Data.Item> items,
    Origin origin,
    Comments comments)
    implements Declaration {
  public static final int DEFAULT_ALIGNMENT = 8;

  public static final int MOST_ALIGNED = 4096;

  /** The most bytes that one declaration may take. */
  public static final long LARGEST = 1L << 30;

  public Data {
    items = List.copyOf(items);
  }

  /** Who may write it, and how many there are. */
  public enum Storage {
    WRITABLE("data"),
    READ_ONLY("readonly"),
    THREAD_LOCAL("threadlocal");

    private final String keyword;

    Storage(String keyword) {
      this.keyword = keyword;
    }

    @Override
    public String toString() {
      return keyword;
    }
  }

  public boolean readOnly() {
    return storage == Storage.READ_ONLY;
  }

  @Override
  public boolean isThreadLocal() {
    return storage == Storage.THREAD_LOCAL;
  }

  /** One part of the initial contents. */
  public sealed interface Item {
    long size();
  }

  /** A scalar, little-endian. */
  public record Literal(Constant value) implements Item {
    @Override
    public long size() {
      return value.type().size();
    }
  }

  /** The address of a symbol, plus an offset. */
  public record Pointer(SymbolRef symbol, long offset) implements Item {
    @Override
    public long size() {
      return Scalar.PTR.size();
    }
  }

  /** A string's bytes, with no terminator added. */
  public record Text(Operand.Bytes bytes) implements Item {
    @Override
    public long size() {
      return bytes.latin1().length();
    }
  }

  /** A run of zero bytes. */
  public record Zeros(long size) implements Item {}

  public long size() {
    return items.stream().mapToLong(Item::size).sum();
  }
}
