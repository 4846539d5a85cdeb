package org.jopt.ir.ide.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jopt.ir.ide.files.Product;
import org.jopt.ir.parse.LineParser;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Parses the command line, and turns whatever goes wrong into a message and a status. */
@Command(
    name = "jopt",
    description = "Explains, optimizes, runs and compiles compiler IR.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final int INTERNAL_ERROR = 70;

  private Main() {}

  public static void main(String[] arguments) {
    LineParser.prepare();
    OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    // A library that prints must not corrupt a result, or the language server's messages.
    System.setOut(System.err);
    boolean isTerminal = Boolean.getBoolean("jopt.terminal");
    System.exit(run(new Console(out, System.err, isTerminal), arguments));
  }

  /** Runs one command and gives its status. */
  public static int run(Console console, String... arguments) {
    CommandLine command =
        new CommandLine(new Main())
            .addSubcommand(new ExplainCommand(console))
            .addSubcommand(new CheckCommand(console))
            .addSubcommand(new FmtCommand(console))
            .addSubcommand(new ImportCommand(console))
            .addSubcommand(new OptCommand(console))
            .addSubcommand(new RunCommand(console))
            .addSubcommand(new CompileCommand(console))
            .addSubcommand(new GraphCommand(console))
            .addSubcommand(new LspCommand(console))
            .addSubcommand(new EclipseCommand())
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(console.out(), true, StandardCharsets.UTF_8))
            .setErr(console.err())
            .setExecutionExceptionHandler((failure, where, parsed) -> explain(failure, console));
    try {
      return command.execute(arguments);
    } catch (OutOfMemoryError | StackOverflowError exhausted) {
      return explain(exhausted, console);
    }
  }

  static int explain(Throwable failure, Console console) {
    if (failure instanceof Failure) {
      String message = Objects.requireNonNullElse(failure.getMessage(), "");
      if (!message.isEmpty()) {
        console.err().println("jopt: error: " + message);
      }
      return 1;
    }
    if (failure instanceof OutOfMemoryError) {
      console
          .err()
          .println("jopt: error: out of memory; give Java more, as in JOPT_JAVA_OPTIONS=-Xmx8g");
      return 1;
    }
    console.err().println("jopt: internal error: " + failure + " (set JOPT_DEBUG=1 to see where)");
    if (System.getenv("JOPT_DEBUG") != null) {
      failure.printStackTrace(console.err());
    }
    return INTERNAL_ERROR;
  }

  /** For {@code --version}. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"jopt " + Product.version()};
    }
  }
}
