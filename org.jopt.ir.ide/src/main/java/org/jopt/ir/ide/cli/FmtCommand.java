package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import java.util.List;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.format.Formatter;
import org.jopt.ir.ide.files.TextFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "fmt", description = "Lay .jir files out in the standard way, in place.")
final class FmtCommand extends FilesCommand {
  @Option(
      names = "--check",
      description = "Change nothing; name each file that would change, and fail if one would.")
  private boolean check;

  FmtCommand(Console console) {
    super(console);
  }

  @Override
  List<Path> inputsIn(Path folder, List<Path> files) {
    return files.stream().filter(file -> Input.extension(file).equals("jir")).toList();
  }

  @Override
  void run(Path file) {
    Input input = new Input(file, console);
    if (input.isImported()) {
      throw new Failure(
          "cannot format " + input.path() + ": it is not .jir; translate it with jopt import");
    }
    String text = input.text();
    Formatter.Formatted formatted =
        Formatter.format(input.path().toString(), SourceFile.splitLines(text));
    if (!formatted.syntaxErrors().isEmpty()) {
      console.report(formatted.source(), formatted.syntaxErrors());
      throw new Failure("");
    }
    String result = TextFiles.savedLike(text, String.join("\n", formatted.lines()));
    if (result.equals(text)) {
      return;
    }
    if (check) {
      console.emit(input.path() + "\n", null);
      throw new Failure("");
    }
    console.emit(result, input.path());
  }
}
