package org.jopt.ir.ide.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that works on one file. */
abstract class FileCommand implements Callable<Integer> {
  final Console console;

  @Parameters(index = "0", paramLabel = "FILE", description = Input.DESCRIPTION)
  private @Nullable Path file;

  @Mixin private ImportOptions options = new ImportOptions();

  FileCommand(Console console) {
    this.console = console;
  }

  @Override
  public final Integer call() {
    return run(options.input(requireNonNull(file), console));
  }

  /** Gives the exit status. */
  abstract int run(Input input);
}
