package org.jopt.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jopt.core.bril.Bril;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.llvm.Llvm;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Origin;
import org.jopt.ir.document.Document;
import org.jopt.ir.parse.Splitter;
import org.jopt.tests.support.Programs;

/** Each reader, with the files and the tests whose text blocks are its examples. */
enum Reader {
  JIR((name, text) -> Document.read(name, text).load(), ".jir"),
  BRIL(Bril::fromText, ".bril", "bril/TextImportTest", "bril/SsaImportTest"),
  JSON(Bril::fromJson, ".json", "bril/JsonImportTest"),
  LLVM(
      (name, text) -> Llvm.fromText(name, text, Llvm.OnRefusal.KEEP_GOING),
      ".ll",
      "llvm/ImportTest",
      "llvm/RefusalTest");

  private static final Pattern COMMENT = Pattern.compile("[ \\t]*//.*\\R");
  private static final Pattern TEXT_BLOCK = Pattern.compile("\"\"\"\\R(.*?)\"\"\"", Pattern.DOTALL);

  /** Where Jazzer looks for more examples, and writes what it finds. */
  private static final Path INPUTS =
      Path.of("src/test/resources/org/jopt/tests/fuzz/ReaderFuzzTestInputs");

  private final BiFunction<String, String, LoadedProgram> reader;
  private final String extension;
  private final List<String> tests;

  Reader(BiFunction<String, String, LoadedProgram> reader, String extension, String... tests) {
    this.reader = reader;
    this.extension = extension;
    this.tests = List.of(tests);
  }

  /** Any bytes must give problems that can be shown, or a program that can be printed and read. */
  void check(byte[] input) {
    LoadedProgram loaded =
        reader.apply("input" + extension, new String(input, StandardCharsets.UTF_8));
    for (Diagnostic each : loaded.diagnostics()) {
      Origin origin = each.origin();
      assertThat(loaded.program().source().locate(origin)).startsWith("input");
      assertThat(origin.lineText().substring(origin.column())).startsWith(origin.text());
    }
    if (!loaded.hasErrors()) {
      Programs.parse(Printer.print(loaded.program()));
    }
  }

  List<byte[]> examples() throws IOException {
    List<byte[]> examples = new ArrayList<>();
    for (String folder : List.of("../examples", "src/test/jir")) {
      examples.addAll(filesIn(Path.of(folder), extension));
    }
    for (String test : tests) {
      TEXT_BLOCK
          .matcher(Files.readString(Path.of("src/test/java/org/jopt/tests", test + ".java")))
          .results()
          .map(block -> block.group(1).stripIndent().translateEscapes())
          .forEach(text -> examples.add(text.getBytes(StandardCharsets.UTF_8)));
    }
    return examples;
  }

  /** Short inputs are read many times faster, so a .jir file is cut into its declarations. */
  List<byte[]> seeds() throws IOException {
    if (this != JIR) {
      return examples();
    }
    return examples().stream()
        .map(bytes -> COMMENT.matcher(new String(bytes, StandardCharsets.UTF_8)).replaceAll("\n"))
        .flatMap(text -> Splitter.split(text.lines().filter(Splitter::isCode).toList()).stream())
        .map(lines -> String.join("\n", lines).getBytes(StandardCharsets.UTF_8))
        .toList();
  }

  List<byte[]> keptInputs() throws IOException {
    Path folder = INPUTS.resolve(name().toLowerCase(Locale.ROOT));
    return Files.isDirectory(folder) ? filesIn(folder, "") : List.of();
  }

  private static List<byte[]> filesIn(Path folder, String ending) throws IOException {
    List<byte[]> contents = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.filter(Files::isRegularFile).sorted().toList()) {
        if (path.toString().endsWith(ending)) {
          contents.add(Files.readAllBytes(path));
        }
      }
    }
    return contents;
  }
}
