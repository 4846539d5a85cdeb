package org.jopt.core.passes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Symbols;
import org.jopt.core.passes.aliases.AliasResolution;
import org.jopt.core.passes.cleanup.CommonSubexpressions;
import org.jopt.core.passes.cleanup.CopyPropagation;
import org.jopt.core.passes.cleanup.DeadCode;
import org.jopt.core.passes.cleanup.UnreachableBlocks;
import org.jopt.core.passes.hoist.Hoisting;
import org.jopt.core.passes.promote.Promotion;
import org.jopt.core.passes.rotate.Rotation;
import org.jopt.core.passes.ssa.SsaConstruction;
import org.jopt.core.passes.ssa.SsaDestruction;
import org.jopt.core.passes.taus.CheckRemoval;
import org.jopt.core.passes.taus.TauRemoval;
import org.jopt.core.transform.Remark;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.transform.Scope;
import org.jopt.core.transform.Validity;

/** One row for each pass. A pass takes a function without errors, in SSA or not, and gives one. */
public enum Pass {
  PROMOTE(
      Promotion::run,
      "Promote slots to variables",
      "Turns slots whose address goes nowhere, and their fields, into variables."),
  SSA(
      SsaConstruction::run,
      "Insert phis",
      "Gives each variable one assignment, inserting phis where values meet."),
  UNSSA(SsaDestruction::run, "Remove phis", "Replaces phis by assignments."),
  ROTATE(Rotation::run, "Rotate loops", "Moves a loop's test to its bottom, behind a guard."),
  HOIST(
      Hoisting::run, "Hoist invariants", "Computes before a loop what is the same on every trip."),
  TAUS(
      TauRemoval::run,
      "Remove taus",
      "Replaces each claim that definitions prove by their evidence."),
  CHECKS(
      CheckRemoval::run,
      "Remove proved checks",
      "Removes a check that an earlier one, or a definition, proves."),
  ALIASES(
      AliasResolution::run,
      "Resolve aliases",
      "Replaces reads of immutable data by their values, and makes known calls direct."),
  CSE(
      CommonSubexpressions::run,
      "Reuse computed values",
      "Reuses a value that a variable already holds."),
  COPY(CopyPropagation::run, "Propagate copies", "Makes reads of a copy read its source."),
  DCE(DeadCode::run, "Remove unused values", "Removes instructions that no effect depends on."),
  PRUNE(
      UnreachableBlocks::run,
      "Remove unreachable blocks",
      "Removes blocks that no path from the entry leads to.");

  /** One step of {@code -O}, and why it stands where it does. */
  public record Step(Pass pass, String reason) {}

  /** What {@code -O} runs. */
  public static final List<Step> OPTIMIZE =
      List.of(
          new Step(
              PROMOTE, "First, since every other pass sees more in a variable than in memory."),
          new Step(ROTATE, "Before hoist, so that a body's loads are certain to run."),
          new Step(SSA, "One name for each value lets every later pass reuse it."),
          new Step(ALIASES, "Before copy and dce, which finish what it starts."),
          new Step(COPY, "Before hoist, so that constants become literals and need no register."),
          new Step(DCE, "Before hoist, so that dead copies are not moved."),
          new Step(TAUS, "Before hoist, since a claim holds its users in their loop."),
          new Step(
              CHECKS, "After taus, so that casts carry real evidence; before hoist, likewise."),
          new Step(PRUNE, "After checks, which can leave a handler without a way in."),
          new Step(HOIST, "Before cse, which merges what different loops put in one place."),
          new Step(CSE, "Leaves copies behind."),
          new Step(COPY, "After cse, for its copies."),
          new Step(DCE, "Last, for what the others left unread."));

  /**
   * What a pass made of a function.
   *
   * @param changed if false, the function is the one that was given
   */
  public record Result(Function function, boolean changed, List<Remark> remarks) {}

  private final Consumer<Rewrite> body;
  private final String title;
  private final String description;

  Pass(Consumer<Rewrite> body, String title, String description) {
    this.body = body;
    this.title = title;
    this.description = description;
  }

  public static Optional<Pass> named(String name) {
    return Arrays.stream(values()).filter(pass -> pass.toString().equals(name)).findFirst();
  }

  public static List<Pass> optimizing() {
    return OPTIMIZE.stream().map(Step::pass).toList();
  }

  /** What an editor calls it, such as "Insert phis". */
  public String title() {
    return title;
  }

  public String description() {
    return description;
  }

  /** Runs on part of a function, which is left as it is. */
  public Result run(Function function, Symbols symbols, Scope scope) {
    return run(function, symbols, scope, new HashMap<>());
  }

  private Result run(
      Function function, Symbols symbols, Scope scope, Map<Class<?>, Object> ofFile) {
    Rewrite rewrite = new Rewrite(function, symbols, scope, ofFile);
    body.accept(rewrite);
    boolean changed =
        !function.instructions().toList().equals(rewrite.function().instructions().toList());
    if (changed) {
      Validity.restore(rewrite.function(), symbols);
    }
    return new Result(
        changed ? rewrite.function() : function, changed, List.copyOf(rewrite.remarks()));
  }

  /** Runs on every function of a program, which is left as it is. */
  public Program run(Program program, Consumer<Remark> remarks) {
    Map<Class<?>, Object> ofFile = new HashMap<>();
    return program.mapFunctions(
        function -> {
          Result result = run(function, program.symbols(), Scope.FUNCTION, ofFile);
          result.remarks().forEach(remarks);
          return result.function();
        });
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
