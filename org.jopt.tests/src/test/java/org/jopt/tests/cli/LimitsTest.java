package org.jopt.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jopt.tests.support.Jopt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Past each limit of {@code docs/limits.md} comes a refusal, also with little memory. */
class LimitsTest {
  private static final int DEEP = 20_000;

  @TempDir Path folder;

  private static Jopt.Result withSmallHeap(Object... arguments) throws IOException {
    Jopt.Result result = Jopt.runApart(List.of("-Xmx128m"), arguments);
    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(result.err()).doesNotContain("Exception", "\tat ");
    return result;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String nested(String opening, String middle, String closing) {
    return opening.repeat(DEEP) + middle + closing.repeat(DEEP);
  }

  @Test
  void whatIsTooLargeOrTooDeepIsRefusedByName() throws IOException {
    Path jar = folder.resolve("swelling.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("A.class"));
      zip.write(new byte[8 << 20]);
    }
    String chain =
        IntStream.rangeClosed(1, 510)
            .mapToObj(i -> "class C" + i + " extends C" + (i - 1) + " {\n}\n")
            .collect(Collectors.joining("", "class C0 {\n}\n", ""));
    String err =
        withSmallHeap(
                "check",
                write("large.jir", "// and so on\n".repeat(700_000)),
                jar,
                write("deep.json", "{\"functions\":" + nested("[", "", "]") + "}"),
                write("deep.ll", "@g = global " + nested("[1 x ", "i8", "]") + " zeroinitializer"),
                write("deep.jir", "extern func @f(" + nested("", "i8", "[]") + ")"),
                write("chain.jir", chain))
            .err();
    assertThat(err)
        .containsPattern("large.jir: it is larger than \\d MiB, a twentieth of Java's heap")
        .containsPattern("swelling.jar: it is larger than")
        .containsPattern("deep.json:1:\\d+: error: .*nesting limit 255")
        .containsPattern("deep.ll:1:\\d+: error: this is nested more than 200 deep")
        .containsPattern("deep.jir:1:\\d+: error: an array has at most 255 dimensions")
        .contains("error: C499 passes the limit of 500")
        .doesNotContain("C498 passes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "call @main()|return;[34]:1: error: (this passes the interpreter's limit|the interpreter ran out)",
        "%p = alloc 1000000|memfill %p, 1, 1000000|jump ^entry;5:1: error: the interpreter ran out of memory"
      })
  void aRunThatNeverStopsGrowingEndsAtItsLine(String body, String message) throws IOException {
    Path file =
        write("a.jir", "func @main() {\n^entry:\nprint 1\n" + body.replace('|', '\n') + "\n}\n");
    Jopt.Result result = withSmallHeap("run", file);
    assertThat(result.out()).startsWith("1\n");
    assertThat(result.err()).containsPattern(message);
  }
}
