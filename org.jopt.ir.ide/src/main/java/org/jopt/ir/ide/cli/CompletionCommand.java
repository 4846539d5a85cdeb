package org.jopt.ir.ide.cli;

import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print completion for bash and zsh. To use it: source <(jopt completion)")
final class CompletionCommand implements Runnable {
  private final Console console;
  private final Supplier<CommandLine> whole;

  CompletionCommand(Console console, Supplier<CommandLine> whole) {
    this.console = console;
    this.whole = whole;
  }

  @Override
  public void run() {
    console.emit(AutoComplete.bash("jopt", whole.get()), null);
  }
}
