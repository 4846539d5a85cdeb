package org.jopt.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jopt.core.bril.Bril;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.ir.Program;
import org.jopt.core.source.Diagnostic;
import org.junit.jupiter.api.Assumptions;

/**
 * Bril's own benchmarks and tests, which are not part of this project. They are looked for in the
 * folder that the system property {@code jopt.corpus} names, or else in {@code
 * ../../shared/corpus/bril}. Only where none is named and that one is absent is the test skipped.
 */
public final class Corpus {
  private static final Pattern ARGUMENTS = Pattern.compile("#\\s*ARGS:(.*)");

  private Corpus() {}

  /**
   * One program, as text or JSON.
   *
   * @param name its path within the corpus
   */
  public record Entry(String name, Path path) {
    public String text() {
      return new String(bytes(path), StandardCharsets.UTF_8);
    }

    /** The import, whether or not it has errors. */
    public LoadedProgram read() {
      return name.endsWith(".json") ? Bril.fromJson(name, text()) : Bril.fromText(name, text());
    }

    /** A fresh import, which must have no errors. */
    public Program load() {
      LoadedProgram loaded = read();
      assertThat(loaded.diagnostics())
          .filteredOn(Diagnostic::isError)
          .map(each -> loaded.program().source().locate(each.origin()) + ": " + each.message())
          .isEmpty();
      return loaded.program();
    }

    public List<String> arguments() {
      Matcher line = ARGUMENTS.matcher(text());
      return line.find() && !line.group(1).isBlank()
          ? List.of(line.group(1).strip().split("\\s+"))
          : List.of();
    }

    public byte[] expectedOutput() {
      return bytes(withExtension("out").path);
    }

    /** The file beside it with the same stem. */
    public Entry withExtension(String extension) {
      String renamed = name.substring(0, name.lastIndexOf('.') + 1) + extension;
      return new Entry(renamed, path.resolveSibling(Path.of(renamed).getFileName()));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** The programs that have an expected output. */
  public static List<Entry> runnable() {
    return Stream.concat(benchmarks().stream(), under("interp").stream()).toList();
  }

  public static List<Entry> benchmarks() {
    return under("benchmarks");
  }

  /** The programs that Bril's reference interpreter rejects. */
  public static List<Entry> failing() {
    return under("interp-error");
  }

  /** The programs that have a JSON twin. */
  public static List<Entry> twins() {
    return under("parse");
  }

  private static List<Entry> under(String folder) {
    String named = System.getProperty("jopt.corpus");
    Path root = Path.of(named == null ? "../../shared/corpus/bril" : named);
    Assumptions.assumeTrue(
        named != null || Files.isDirectory(root),
        "no Bril corpus at " + root + "; name one with -Djopt.corpus");
    assertThat(root).as("the folder that -Djopt.corpus names").isDirectory();
    try (Stream<Path> files = Files.walk(root.resolve(folder))) {
      List<Entry> entries =
          files
              .filter(file -> file.toString().endsWith(".bril"))
              .sorted()
              .map(file -> new Entry(root.relativize(file).toString(), file))
              .toList();
      assertThat(entries).as("programs under %s", folder).isNotEmpty();
      return entries;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] bytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
