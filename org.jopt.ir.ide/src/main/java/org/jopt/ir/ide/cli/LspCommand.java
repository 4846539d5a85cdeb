package org.jopt.ir.ide.cli;

import java.util.concurrent.Callable;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.lsp.Server;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Run the language server on standard input and output.")
final class LspCommand implements Callable<Integer> {
  private static final String SAMPLE =
      """
      func @f(%p: ptr) -> i64 {
      ^entry:
        %x = load i64 [%p + 8]
        jump ^next
      ^next:
        %y = phi i64 [^entry: %x]
        %z = call @f(%p)
        return 0
      }
      """;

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
    // Loads the reader's classes while the protocol's are loaded, and the client sends its file.
    Thread loader = new Thread(() -> Document.read("", SAMPLE), "jopt-reader");
    loader.setDaemon(true);
    loader.start();
    return Server.serve(System.in, console.out(), clientProcess);
  }
}
