package org.jopt.ir.ide.files;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Writes a file so that a failure leaves the old one whole, and every link to it stays a link. */
public final class OutputFile {
  private static final Map<String, FileDescriptor> STANDARD_STREAMS =
      Map.of("1", FileDescriptor.out, "2", FileDescriptor.err);
  private static final int MOST_LINKS = 40;
  private static final int SECONDS_TO_CLEAR_UP = 5;

  /** Writes a whole file. */
  public interface Author {
    void write(Path draft) throws IOException;
  }

  private OutputFile() {}

  /** Has a draft written, which takes the file's place once it is whole. */
  public static void write(Path path, Author author) throws IOException {
    // Ctrl+C ends Java without running the finally blocks that remove drafts.
    Thread writer = Thread.currentThread();
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    Thread stopper =
        new Thread(
            () -> {
              writer.interrupt();
              done.completeOnTimeout(false, SECONDS_TO_CLEAR_UP, TimeUnit.SECONDS).join();
            });
    onShutdown(runtime -> runtime.addShutdownHook(stopper));
    try {
      writeThroughDraft(destination(path), author);
    } finally {
      done.complete(true);
      onShutdown(runtime -> runtime.removeShutdownHook(stopper));
    }
  }

  private static void onShutdown(Consumer<Runtime> change) {
    try {
      change.accept(Runtime.getRuntime());
    } catch (IllegalStateException shuttingDown) {
      throw new CancellationException();
    }
  }

  /** Where the symbolic links lead, whether or not there is a file yet. */
  private static Path destination(Path path) throws IOException {
    Path target = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Such as what /dev/stdout leads to: a stream that is open already, even if it fills a file. */
  private static boolean isDescriptor(Path path) throws IOException {
    Path folder = path.getParent();
    return folder != null && folder.toRealPath().toString().matches("/dev/fd|/proc/.*/fd");
  }

  private static void writeThroughDraft(Path target, Author author) throws IOException {
    boolean exists = Files.exists(target);
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    boolean isStream = exists && (!Files.isRegularFile(target) || isDescriptor(target));
    boolean inPlace = isStream || (exists && !canBeReplaced(target));
    Path draft =
        inPlace
            ? Files.createTempFile("jopt", ".draft")
            : target.resolveSibling(".jopt-" + UUID.randomUUID());
    try {
      if (exists && !inPlace) {
        Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
      }
      author.write(draft);
      if (isStream) {
        append(target, draft);
      } else if (inPlace) {
        overwrite(target, draft);
      } else {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void append(Path target, Path draft) throws IOException {
    // Opened anew, a standard stream would not share its position with what others write there.
    FileDescriptor standard = STANDARD_STREAMS.get(String.valueOf(target.getFileName()));
    if (standard != null && Files.isSameFile(target.resolveSibling("."), Path.of("/dev/fd"))) {
      Files.copy(draft, new FileOutputStream(standard));
      return;
    }
    try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
      Files.copy(draft, out);
    }
  }

  /** A rename would cut the file off from its other names. */
  private static boolean canBeReplaced(Path file) throws IOException {
    boolean countsLinks = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    return Files.isWritable(file.resolveSibling("."))
        && !(countsLinks && (int) Files.getAttribute(file, "unix:nlink") > 1);
  }

  /** The file grows first, so that a full disk is met while the old contents are whole. */
  private static void overwrite(Path target, Path draft) throws IOException {
    byte[] contents = Files.readAllBytes(draft);
    // Unlike a channel, this is not cut short by an interrupt.
    try (RandomAccessFile file = new RandomAccessFile(target.toFile(), "rw")) {
      long oldLength = file.length();
      int shared = (int) Math.min(oldLength, contents.length);
      try {
        file.seek(shared);
        file.write(contents, shared, contents.length - shared);
      } catch (IOException full) {
        file.setLength(oldLength);
        throw full;
      }
      file.seek(0);
      file.write(contents, 0, shared);
      file.setLength(contents.length);
    }
    if (Files.isExecutable(draft)) {
      target.toFile().setExecutable(true, false);
    }
  }
}
