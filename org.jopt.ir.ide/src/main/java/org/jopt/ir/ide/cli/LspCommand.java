package org.jopt.ir.ide.cli;

import java.util.concurrent.Callable;
import org.jopt.ir.ide.lsp.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Run the language server on standard input and output.")
final class LspCommand implements Callable<Integer> {
  private final Console console;

  // Many clients pass this unasked.
  @Option(names = "--stdio", hidden = true)
  private boolean stdio;

  @Option(
      names = "--clientProcessId",
      paramLabel = "PID",
      description = "End when this process does.")
  private @Nullable Integer clientProcess;

  LspCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    return Server.serve(System.in, console.out(), clientProcess);
  }
}
