package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.ir.Program;
import org.jopt.core.jvm.Jvm;

/** Compiles Java and imports the result. */
final class Javac {
  private Javac() {}

  /** Gives the folder. */
  static Path compile(Path folder, List<Path> sources, String... options) {
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-encoding", "UTF-8", "-nowarn", "-d", folder.toString()));
    arguments.addAll(List.of(options));
    sources.forEach(source -> arguments.add(source.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return folder;
  }

  /** For classes that are not public. */
  static Path compile(Path folder, String text) throws IOException {
    Path source = Files.writeString(folder.resolve("Source.java"), text);
    return compile(Files.createDirectories(folder.resolve("classes")), List.of(source), "-g");
  }

  /** The import, which must have no error or warning. */
  static Program imported(Path input, String... only) throws IOException {
    LoadedProgram loaded = Jvm.read(input, List.of(only), (done, all) -> {});
    assertThat(loaded.diagnostics())
        .map(problem -> problem.origin().place() + ": " + problem.message())
        .isEmpty();
    return loaded.program();
  }
}
