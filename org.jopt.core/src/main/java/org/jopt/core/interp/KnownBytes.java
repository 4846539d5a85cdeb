package org.jopt.core.interp;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one allocation, and which of their bits are known. Pages are made on first use, so
 * memory that is never touched costs next to nothing. Callers check the bounds.
 */
final class KnownBytes {
  private static final int PAGE_BITS = 10;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final class Page {
    final byte[] bytes;
    final byte[] arbitrary;

    /** The shadow of the value that each byte was stored from. Most pages never need it. */
    @Nullable Shadow @Nullable [] shadows;

    Page(int size, boolean zeroed) {
      bytes = new byte[size];
      arbitrary = new byte[size];
      if (!zeroed) {
        Arrays.fill(arbitrary, (byte) -1);
      }
    }

    @Nullable Shadow shadow(int at) {
      return shadows == null ? null : shadows[at];
    }

    void setShadows(int at, int count, @Nullable Shadow shadow) {
      if (shadows == null && shadow != null) {
        shadows = new Shadow[bytes.length];
      }
      if (shadows != null) {
        Arrays.fill(shadows, at, at + count, shadow);
      }
    }
  }

  private final long size;
  private final boolean zeroed;
  private final @Nullable Page[] pages;

  /** Memory that starts as zeros, or else uninitialized. */
  KnownBytes(long size, boolean zeroed) {
    this.size = size;
    this.zeroed = zeroed;
    this.pages = new Page[(int) ((size + PAGE_SIZE - 1) >> PAGE_BITS)];
  }

  /** Up to eight bytes, little-endian and extended with zeros. */
  long bits(long offset, int count) {
    if (count > room(offset)) {
      return bits(offset, 1) | bits(offset + 1, count - 1) << 8;
    }
    return get(page(offset).bytes, within(offset), count);
  }

  /** Which of {@link #bits} are arbitrary. */
  long arbitraryBits(long offset, int count) {
    if (count > room(offset)) {
      return arbitraryBits(offset, 1) | arbitraryBits(offset + 1, count - 1) << 8;
    }
    return get(page(offset).arbitrary, within(offset), count);
  }

  /** The shadow of the value that this byte was stored from. */
  @Nullable Shadow shadow(long offset) {
    return page(offset).shadow(within(offset));
  }

  void write(long offset, int count, long bits, @Nullable Shadow shadow) {
    write(offset, count, bits, Shadow.maskOf(shadow), shadow);
  }

  void write(long offset, byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      write(offset + i, 1, bytes[i], null);
    }
  }

  private void write(long offset, int count, long bits, long mask, @Nullable Shadow shadow) {
    if (count > room(offset)) {
      write(offset, 1, bits, mask, shadow);
      write(offset + 1, count - 1, bits >>> 8, mask >>> 8, shadow);
      return;
    }
    Page page = page(offset);
    put(page.bytes, within(offset), count, bits);
    put(page.arbitrary, within(offset), count, mask);
    page.setShadows(within(offset), count, shadow);
  }

  void fill(long offset, long count, byte value, @Nullable Shadow shadow) {
    long end = offset + count;
    for (long start = offset; start < end; start += room(start)) {
      Page page = page(start);
      int at = within(start);
      int length = (int) Math.min(room(start), end - start);
      Arrays.fill(page.bytes, at, at + length, value);
      Arrays.fill(page.arbitrary, at, at + length, (byte) Shadow.maskOf(shadow));
      page.setShadows(at, length, shadow);
    }
  }

  /** Copies in the direction that reads each byte before an overlap overwrites it. */
  void copy(long to, KnownBytes source, long from, long count) {
    boolean backward = source == this && to > from;
    for (long left = count; left > 0; ) {
      long start = count - left;
      int fitting =
          backward
              ? Math.min(within(to + left - 1), within(from + left - 1)) + 1
              : Math.min(room(to + start), room(from + start));
      int length = (int) Math.min(fitting, left);
      left -= length;
      long skipped = backward ? left : start;
      copyWithinPages(to + skipped, source.page(from + skipped), within(from + skipped), length);
    }
  }

  private void copyWithinPages(long offset, Page source, int from, int length) {
    Page target = page(offset);
    int to = within(offset);
    System.arraycopy(source.bytes, from, target.bytes, to, length);
    System.arraycopy(source.arbitrary, from, target.arbitrary, to, length);
    if (source.shadows == null) {
      target.setShadows(to, length, null);
      return;
    }
    if (target.shadows == null) {
      target.shadows = new Shadow[target.bytes.length];
    }
    System.arraycopy(source.shadows, from, target.shadows, to, length);
  }

  private Page page(long offset) {
    int index = (int) (offset >> PAGE_BITS);
    Page page = pages[index];
    if (page == null) {
      page = new Page((int) Math.min(PAGE_SIZE, size - (offset - within(offset))), zeroed);
      pages[index] = page;
    }
    return page;
  }

  private static int within(long offset) {
    return (int) offset & (PAGE_SIZE - 1);
  }

  private static int room(long offset) {
    return PAGE_SIZE - within(offset);
  }

  private static long get(byte[] bytes, int at, int count) {
    if (count == Long.BYTES) {
      return (long) WORDS.get(bytes, at);
    }
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= (bytes[at + i] & 0xFFL) << (8 * i);
    }
    return bits;
  }

  private static void put(byte[] bytes, int at, int count, long bits) {
    if (count == Long.BYTES) {
      WORDS.set(bytes, at, bits);
      return;
    }
    for (int i = 0; i < count; i++) {
      bytes[at + i] = (byte) (bits >>> (8 * i));
    }
  }
}
