package org.jopt.ir.ide.files;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes files so that a failure leaves the old file whole, and words failures for users. */
public final class TextFiles {
  private static final Pattern NEWLINE = Pattern.compile("\r\n|\r|\n");

  /** Writes a whole file. */
  public interface Author {
    void write(Path draft) throws IOException;
  }

  private TextFiles() {}

  /** What the text's first line ends with, which new lines should end with too. */
  public static String newlineIn(String text, String otherwise) {
    Matcher newline = NEWLINE.matcher(text);
    return newline.find() ? newline.group() : otherwise;
  }

  public static void write(Path path, String text) throws IOException {
    replace(path, draft -> Files.writeString(draft, text));
  }

  /** Has a draft written beside the file, which takes the file's place once it is whole. */
  public static void replace(Path path, Author author) throws IOException {
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      // A device or pipe must be written to, not replaced.
      author.write(path);
      return;
    }
    Path target = exists ? path.toRealPath() : path.toAbsolutePath();
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(path.toString());
    }
    Path draft = target.resolveSibling(".jopt-" + UUID.randomUUID());
    try {
      if (exists) {
        Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
      }
      author.write(draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Why a file could not be read or written, without its name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof CharacterCodingException) {
      return "it is not UTF-8 text; save it as UTF-8";
    }
    String reason =
        failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, failure.toString());
  }
}
