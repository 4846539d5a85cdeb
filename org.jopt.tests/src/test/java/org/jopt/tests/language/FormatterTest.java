package org.jopt.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.print.Printer;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.document.Document;
import org.jopt.ir.format.Formatter;
import org.jopt.ir.parse.Token;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FormatterTest {
  private static final List<String> GAPS = List.of(" ", "   ", "\t", " \u00A0");

  static Stream<Path> validFiles() throws IOException {
    try (Stream<Path> paths =
        Stream.concat(Files.walk(Path.of("src/test/jir")), Files.walk(Path.of("../examples")))) {
      return paths
          .filter(path -> path.toString().endsWith(".jir") && !load(path).hasErrors())
          .sorted()
          .toList()
          .stream();
    }
  }

  private static LoadedProgram load(Path path) {
    try {
      return Document.read(path.toString(), Files.readString(path)).load();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @ParameterizedTest
  @MethodSource("validFiles")
  void scrambledTextComesBackAsThePrinterWroteIt(Path path) {
    List<String> printed = SourceFile.splitLines(Printer.print(load(path).program()));
    Random random = new Random(1);
    List<String> scrambled = new ArrayList<>();
    for (String line : printed) {
      StringBuilder spaced = new StringBuilder();
      int end = 0;
      for (Token token : Token.of(line)) {
        spaced.append(GAPS.get(random.nextInt(GAPS.size()))).append(token.text());
        end = token.endColumn();
      }
      scrambled.addAll(
          Collections.nCopies(line.isEmpty() ? 2 : 1, spaced + "\t" + line.substring(end) + " "));
    }
    assertThat(Formatter.format("", scrambled).lines()).isEqualTo(printed);
  }
}
