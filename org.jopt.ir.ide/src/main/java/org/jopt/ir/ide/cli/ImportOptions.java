package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of every command that can import its files. */
final class ImportOptions {
  @Option(
      names = "--keep-going",
      description = "In a .ll file, leave what cannot be imported as an extern, with a warning.")
  private boolean keepGoing;

  @Option(
      names = "--only",
      paramLabel = "PATTERN",
      split = ",",
      description =
          "Of class files, import only these classes or methods, such as java.util.* or Main.run.")
  private List<String> only = new ArrayList<>();

  boolean picksClasses() {
    return !only.isEmpty();
  }

  Input input(Path file, Console console) {
    return new Input(file, console, keepGoing, only);
  }
}
