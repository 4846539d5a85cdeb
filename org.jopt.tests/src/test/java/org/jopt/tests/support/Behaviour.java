package org.jopt.tests.support;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jopt.core.interp.Interpreter;
import org.jopt.core.interp.Limits;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Program;

/**
 * What a run shows, in a form that compares across passes and between interpreter and native code.
 *
 * @param failure empty, or "trap: ...", "undefined: LINE: ..." or "arguments"
 */
public record Behaviour(String out, int status, String failure) {
  public static Behaviour interpreted(Program program, List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Limits limits = Limits.DEFAULT.withSteps(200_000_000);
    return of(program, new Interpreter(program, out, limits).run(arguments), out);
  }

  public static Behaviour of(Program program, Outcome outcome, ByteArrayOutputStream out) {
    String failure = "";
    if (outcome instanceof Outcome.Trapped trapped) {
      failure = "trap: " + trapped.trap().message();
    } else if (outcome instanceof Outcome.Stopped stopped) {
      failure = "trap: " + stopped.message();
    } else if (outcome instanceof Outcome.Failed failed) {
      int line = program.source().line(failed.diagnostic().origin()) + 1;
      failure = "undefined: " + line + ": " + failed.diagnostic().message();
    } else if (outcome instanceof Outcome.BadArguments) {
      failure = "arguments";
    }
    return new Behaviour(out.toString(StandardCharsets.UTF_8), outcome.status(), failure);
  }

  public static Behaviour of(Native.Result result) {
    String failure =
        result.err().isEmpty() ? "" : result.status() == 2 ? "arguments" : result.err();
    return new Behaviour(
        result.text(), result.status(), failure.replaceFirst("^.*?: error: ", "trap: ").strip());
  }

  public boolean isUndefined() {
    return failure.startsWith("undefined");
  }
}
