package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = "Print the errors and warnings of each file, in any format that jopt reads.")
final class CheckCommand extends FilesCommand {
  @Mixin private ImportOptions options = new ImportOptions();

  CheckCommand(Console console) {
    super(console);
  }

  @Override
  void run(Path file) {
    options.input(file, console).program();
  }
}
