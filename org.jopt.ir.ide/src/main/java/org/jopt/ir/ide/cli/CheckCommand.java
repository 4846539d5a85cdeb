package org.jopt.ir.ide.cli;

import picocli.CommandLine.Command;

@Command(
    name = "check",
    description = "Print the errors and warnings of each file, in any format that jopt reads.")
final class CheckCommand extends FilesCommand {
  CheckCommand(Console console) {
    super(console);
  }

  @Override
  void run(Input input) {
    input.program();
  }
}
