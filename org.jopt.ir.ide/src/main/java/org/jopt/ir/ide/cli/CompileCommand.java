package org.jopt.ir.ide.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.passes.Pipeline;
import org.jopt.core.source.InputException;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.jopt.ir.ide.files.AssemblyFile;
import org.jopt.ir.ide.files.OutputFile;
import org.jopt.ir.ide.files.TextFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "compile", description = "Make an x86-64 executable, object file or assembly.")
final class CompileCommand extends FileCommand {
  /** Where to stop, if before linking. */
  static final class Stage {
    @Option(names = "-S", description = "Write assembly; this needs no cc.")
    private boolean assembly;

    @Option(names = "-c", description = "Write an object file.")
    private boolean object;
  }

  @Spec private @Nullable CommandSpec spec;

  @ArgGroup private Stage stage = new Stage();

  @Option(names = "-O", description = "Run the standard list of passes first.")
  private boolean optimize;

  @Option(names = "-o", paramLabel = "OUT", description = "Write here. Only -S can do without.")
  private @Nullable Path output;

  CompileCommand(Console console) {
    super(console);
  }

  @Override
  int run(Input input) {
    if (output == null && !stage.assembly) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "Missing required option: '-o=OUT'");
    }
    checkOutput(input, output, stage.assembly ? "assembly" : "machine code");
    Program program = stage.object ? input.program().linkedWithOthers() : input.program();
    program = Pipeline.run(program, optimize ? Pass.optimizing() : List.of(), null);
    try {
      if (stage.assembly) {
        console.emit(AssemblyFile.text(program), output);
      } else {
        X86.Target target = stage.object ? X86.Target.OBJECT : X86.Target.EXECUTABLE;
        String assembly = X86.bareAssembly(program, target);
        OutputFile.write(
            requireNonNull(output),
            draft -> {
              // The linker says less clearly that it cannot write there.
              Files.write(draft, new byte[0]);
              SystemCompiler.build(assembly, target, draft);
            });
      }
      return 0;
    } catch (InputException refusal) {
      console.report(program.source(), refusal.diagnostic());
      return 1;
    } catch (IOException failure) {
      String what = failure instanceof FileSystemException ? "cannot write " + output + ": " : "";
      throw new Failure(what + TextFiles.reason(failure));
    }
  }
}
