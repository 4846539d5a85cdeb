package org.jopt.ir.ide.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that works on one file. */
abstract class FileCommand implements Callable<Integer> {
  final Console console;

  @Parameters(index = "0", paramLabel = "FILE", description = Input.DESCRIPTION)
  private @Nullable Path file;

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

  FileCommand(Console console) {
    this.console = console;
  }

  @Override
  public final Integer call() {
    return run(new Input(requireNonNull(file), console, keepGoing, only));
  }

  /** Gives the exit status. */
  abstract int run(Input input);
}
