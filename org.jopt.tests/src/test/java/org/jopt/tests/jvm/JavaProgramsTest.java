package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.format.Formatter;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each program under src/test/programs prints what {@code java} prints, and ends as it does. */
class JavaProgramsTest {
  static final List<Pass> PASSES = List.of(Pass.SSA, Pass.TAUS, Pass.CHECKS, Pass.HOIST);

  @TempDir Path folder;

  static List<String> programs() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/programs"))) {
      return files
          .map(file -> file.getFileName().toString().replace(".java", ""))
          .sorted()
          .toList();
    }
  }

  private Native.Result java(Path classes, String name) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Native.execute(
        folder,
        "env",
        List.of(
            java,
            "-XX:TieredStopAtLevel=1",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-cp",
            classes.toString(),
            name));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void printsWhatJavaPrints(String name) throws IOException {
    assertActsAsInJava(name, Path.of("src/test/programs", name + ".java"));
  }

  @Test
  void everyConstructorOfAStandardExceptionGivesJavasMessageAndCause() throws IOException {
    String text = ExceptionSurvey.program();
    assertThat(text).contains("new java.lang.AssertionError(", "new java.io.UncheckedIOException(");
    assertActsAsInJava("Survey", Files.writeString(folder.resolve("Survey.java"), text));
  }

  private void assertActsAsInJava(String name, Path file) throws IOException {
    Native.requireToolchain();
    List<Path> source = List.of(file);
    Path classes = Javac.compile(folder.resolve("named"), source, "-g");
    Native.Result expected = java(classes, name);
    assertThat(expected.text()).isNotEmpty();
    Program named = Javac.imported(classes);
    Program bare = Javac.imported(Javac.compile(folder.resolve("bare"), source, "-g:none"));
    Map<String, Program> variants = new LinkedHashMap<>();
    variants.put("as imported", Pipelines.throughText(named, List.of()));
    variants.put("after the JIT's passes", Pipelines.throughText(named, PASSES));
    variants.put(
        "without debug information, after -O", Pipelines.throughText(bare, Pass.optimizing()));
    variants.forEach(
        (variant, program) -> {
          for (Behaviour actual :
              List.of(
                  Behaviour.interpreted(program, List.of()),
                  Behaviour.of(Native.run(program, List.of())))) {
            assertThat(actual.isUndefined()).as("%s: %s", variant, actual.failure()).isFalse();
            assertThat(actual.out())
                .as("%s: %s", variant, actual.failure())
                .isEqualTo(expected.text());
            assertThat(actual.status()).as(variant).isEqualTo(expected.status());
          }
        });
    List<String> text = SourceFile.splitLines(Printer.print(named));
    assertThat(Formatter.format(name, text).lines()).isEqualTo(text);
  }
}
