package org.jopt.ir.ui.dialogs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.core.runtime.IProgressMonitor;
import org.jopt.ir.ui.server.Jopt;

/** How one run of {@code jopt import} went. */
record Translation(boolean succeeded, boolean couldKeepGoing, List<String> messages) {
  private static final String KEEP_GOING = "--keep-going";
  private static final int MOST_LINES = 15;

  static Translation run(Path source, Path result, boolean keepGoing, IProgressMonitor monitor)
      throws IOException, InterruptedException {
    ProcessBuilder command = Jopt.command("import", source.toString(), "-o", result.toString());
    if (keepGoing) {
      command.command().add(KEEP_GOING);
    }
    Process jopt = command.redirectErrorStream(true).start();
    CompletableFuture<List<String>> said =
        CompletableFuture.supplyAsync(
            () -> jopt.inputReader(StandardCharsets.UTF_8).lines().toList());
    while (!jopt.waitFor(100, TimeUnit.MILLISECONDS)) {
      if (monitor.isCanceled()) {
        jopt.destroy();
        throw new InterruptedException();
      }
    }
    // Java announces options from the environment, and a caret is askew in a dialog's font.
    List<String> messages =
        said.join().stream()
            .filter(line -> !line.matches("(NOTE: )?Picked up .*|\\s*\\^[~^]*"))
            .filter(line -> !suggestsKeepingGoing(line))
            .toList();
    return new Translation(
        jopt.exitValue() == 0,
        said.join().stream().anyMatch(Translation::suggestsKeepingGoing),
        messages);
  }

  private static boolean suggestsKeepingGoing(String line) {
    return line.startsWith("jopt: note:") && line.contains(KEEP_GOING);
  }

  /** As many of the messages as a dialog has room for. */
  String summary() {
    int more = messages.size() - MOST_LINES;
    return more <= 0
        ? String.join("\n", messages)
        : String.join("\n", messages.subList(0, MOST_LINES)) + "\n... and more";
  }
}
