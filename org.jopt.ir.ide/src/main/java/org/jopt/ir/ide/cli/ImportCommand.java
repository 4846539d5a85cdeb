package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import org.jopt.core.print.Printer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "import", description = "Translate a file to .jir, keeping names and comments.")
final class ImportCommand extends FileCommand {
  @Option(names = "-o", paramLabel = "OUT", description = "Write here, not to standard output.")
  private @Nullable Path output;

  ImportCommand(Console console) {
    super(console);
  }

  @Override
  int run(Input input) {
    checkOutput(input, output, ".jir");
    console.emit(Printer.print(input.program()), output);
    return 0;
  }
}
