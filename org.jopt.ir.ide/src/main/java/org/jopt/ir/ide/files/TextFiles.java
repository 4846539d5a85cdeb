package org.jopt.ir.ide.files;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes text as its user saves it, and words failures for users. */
public final class TextFiles {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern NEWLINE = Pattern.compile("\r\n|\r|\n");

  private TextFiles() {}

  public static void write(Path path, String text) throws IOException {
    OutputFile.write(path, draft -> Files.writeString(draft, text));
  }

  /** New text, whose lines end in LF, with the line ends and byte-order mark of the old. */
  public static String savedLike(String old, String text) {
    String mark = old.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    String bare = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    Matcher newline = NEWLINE.matcher(old);
    return mark + (newline.find() ? bare.replace("\n", newline.group()) : bare);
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
