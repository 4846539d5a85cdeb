package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Parameters;

/** A command that works on each of several files, also after one has failed. */
abstract class FilesCommand implements Callable<Integer> {
  final Console console;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "The files.")
  private List<Path> files = new ArrayList<>();

  FilesCommand(Console console) {
    this.console = console;
  }

  @Override
  public final Integer call() {
    int status = 0;
    for (Path file : files) {
      try {
        run(file);
      } catch (Failure failure) {
        status = Main.explain(failure, console);
      }
    }
    return status;
  }

  abstract void run(Path file);
}
