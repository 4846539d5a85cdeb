package org.jopt.core.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How large one input may be. A program takes many times the bytes of its text, and a heap that is
 * nearly full makes Java crawl for minutes before it gives up, so the answer is given beforehand.
 */
public final class SizeLimit {
  private static final int MIB = 1 << 20;
  private static final int MOST_BYTES = 512 * MIB;
  private static final int HEAP_PER_BYTE = 20;

  private SizeLimit() {}

  public static int bytes() {
    return (int) Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE / MIB * MIB);
  }

  /** What to say of an input that is larger. */
  public static String refusal() {
    String limit = "it is larger than " + bytes() / MIB + " MiB, ";
    return bytes() == MOST_BYTES
        ? limit + "the most that jopt reads; split it"
        : limit + "a twentieth of Java's heap; give Java more, as in JOPT_JAVA_OPTIONS=-Xmx8g";
  }

  /** All of a file, or of a pipe or an entry in a jar, whose size is not known beforehand. */
  public static byte[] read(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] contents = in.readNBytes(bytes() + 1);
      if (contents.length > bytes()) {
        throw new IOException(refusal());
      }
      return contents;
    }
  }
}
