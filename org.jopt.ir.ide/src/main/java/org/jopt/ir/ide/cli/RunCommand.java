package org.jopt.ir.ide.cli;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jopt.core.interp.Interpreter;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Program;
import org.jopt.core.runtime.Trap;
import org.jopt.ir.ide.files.TextFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Interpret @main, stopping at undefined behaviour.",
    showEndOfOptionsDelimiterInUsageHelp = true)
final class RunCommand extends FileCommand {
  @Option(names = "--count", description = "Say how many instructions were executed.")
  private boolean count;

  @Parameters(index = "1..*", paramLabel = "ARGS", description = "The arguments of @main.")
  private List<String> arguments = new ArrayList<>();

  RunCommand(Console console) {
    super(console);
  }

  @Override
  int run(Input input) {
    Program program = input.program();
    Outcome outcome;
    try {
      outcome = new Interpreter(program, console.out()).run(arguments);
    } catch (UncheckedIOException closed) {
      throw new Failure(
          "cannot write the output: " + TextFiles.reason(requireNonNull(closed.getCause())));
    }
    if (outcome instanceof Outcome.Trapped trapped) {
      console.err().println(trapped.trap().report(program.source(), trapped.origin()));
    } else if (outcome instanceof Outcome.Stopped stopped) {
      console.err().println(Trap.report(program.source(), stopped.origin(), stopped.message()));
    } else if (outcome instanceof Outcome.Failed failed) {
      console.report(program.source(), failed.diagnostic());
    } else if (outcome instanceof Outcome.BadArguments bad) {
      console.err().println("jopt: error: " + bad.message());
    }
    if (count) {
      console.err().println("instructions executed: " + outcome.instructions());
    }
    return outcome.status();
  }
}
