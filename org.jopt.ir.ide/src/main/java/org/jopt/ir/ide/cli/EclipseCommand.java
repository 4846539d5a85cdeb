package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The help for {@code jopt eclipse}. The launcher script runs it, since that takes a build. */
@Command(name = "eclipse", description = "Open a ready-made Eclipse workbench with the plug-in.")
final class EclipseCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "The folder to open; by default a copy of the examples.")
  private @Nullable Path folder;

  @Override
  public void run() {
    throw new Failure(
        "only a checkout can build a workbench, with ./jopt eclipse; to use your own Eclipse, give editors/jopt-site.zip to Help > Install New Software");
  }
}
