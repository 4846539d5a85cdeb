package org.jopt.core.bril;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.LoadedProgram;
import org.jopt.core.ir.Program;
import org.jopt.core.source.InputException;
import org.jopt.core.verify.Verifier;

/** Imports a Bril program. Bad input gives diagnostics, never an exception. */
public final class Bril {
  private Bril() {}

  /** Reads the text format, keeping its comments. */
  public static LoadedProgram fromText(String fileName, String text) {
    InputText input = new InputText(fileName, text);
    return load(input, () -> TextParser.parse(input));
  }

  /** Reads the JSON format. */
  public static LoadedProgram fromJson(String fileName, String text) {
    InputText input = new InputText(fileName, text);
    return load(input, () -> JsonParser.parse(input));
  }

  private static LoadedProgram load(InputText input, Supplier<Syntax.File> parser) {
    Problems problems = new Problems();
    Program program = new Program(input.source(), List.of(), List.of());
    try {
      Syntax.File file = parser.get();
      Map<String, Syntax.Func> callees = WellFormedness.check(file, problems);
      if (!problems.hasErrors()) {
        List<Function> functions = new ArrayList<>();
        for (Syntax.Func func : file.functions()) {
          functions.add(BrilLowering.lower(func, callees, problems));
        }
        if (!problems.hasErrors()) {
          List<Declaration> declarations = new ArrayList<>(functions);
          declarations.addAll(RunError.classesFor(functions));
          program = new Program(input.source(), declarations, file.finalComments());
          Verifier.verify(program).forEach(problems::add);
        }
      }
    } catch (InputException e) {
      problems.add(e.diagnostic());
    }
    return new LoadedProgram(program, problems.inTextOrder());
  }
}
