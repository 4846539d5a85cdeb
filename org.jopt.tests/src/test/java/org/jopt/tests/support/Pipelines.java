package org.jopt.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.transform.Remark;
import org.jopt.core.verify.Verifier;

/** Runs passes, and checks after each that the result verifies, prints and parses back. */
public final class Pipelines {
  private Pipelines() {}

  /** Each pass alone, {@code -O}, and the orders in which one pass undoes or feeds another. */
  private static List<List<Pass>> standard() {
    List<List<Pass>> pipelines = new ArrayList<>();
    Arrays.stream(Pass.values()).forEach(pass -> pipelines.add(List.of(pass)));
    pipelines.add(List.of(Pass.ROTATE, Pass.HOIST));
    pipelines.add(List.of(Pass.SSA, Pass.ROTATE, Pass.HOIST, Pass.COPY, Pass.UNSSA));
    pipelines.add(Pass.optimizing());
    return pipelines;
  }

  public static Program run(Program program, List<Pass> passes, Consumer<Remark> remarks) {
    Program current = program;
    for (Pass pass : passes) {
      List<Function> before = current.functions();
      current = pass.run(current, remarks);
      Program result = current;
      if (result.functions().equals(before)) {
        continue;
      }
      assertThat(
              Verifier.verify(result).stream().filter(Diagnostic::isError).map(Diagnostic::message))
          .as(() -> "errors after " + pass + " in\n" + Printer.print(result))
          .isEmpty();
    }
    return current;
  }

  /** The result as it is after being printed and read again. */
  public static Program throughText(Program program, List<Pass> passes) {
    return reread(Printer.print(run(program, passes, remark -> {})));
  }

  /** The same for each standard pipeline, but for those whose text an earlier one gave. */
  public static Map<List<Pass>, Program> eachThroughText(Program program) {
    Map<List<Pass>, Program> results = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    for (List<Pass> passes : standard()) {
      String text = Printer.print(run(program, passes, remark -> {}));
      if (seen.add(text)) {
        results.put(passes, reread(text));
      }
    }
    return results;
  }

  private static Program reread(String text) {
    Program reread = Programs.parse(text);
    assertThat(Printer.print(reread)).isEqualTo(text);
    return reread;
  }
}
