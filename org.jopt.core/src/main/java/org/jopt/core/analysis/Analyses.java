package org.jopt.core.analysis;

import org.jopt.core.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * The facts about one version of a function, each made on first use. Passes, the back end and the
 * editor all get theirs from {@link #of}, so none is worked out twice.
 *
 * <p>After an edit this object keeps answering with what it had, which lets a pass change the code
 * that it has analysed. It refuses to work out anything that the edit could falsify.
 */
public final class Analyses implements Function.Derived {
  /** What depends on blocks and edges alone. Edits of other instructions, and copies, keep it. */
  private static final class OfFlow {
    final int version;
    @Nullable Cfg cfg;
    @Nullable Dominators dominators;
    @Nullable Loops loops;

    OfFlow(int version) {
      this.version = version;
    }
  }

  private final Function function;
  private final int version;
  private final int variableCount;
  private final OfFlow flow;
  private @Nullable StableVariables variables;
  private @Nullable PhiReads phiReads;
  private @Nullable Mentions mentions;
  private @Nullable Liveness liveness;
  private @Nullable SsaForm ssa;

  private Analyses(Function function, @Nullable OfFlow earlier) {
    this.function = function;
    version = function.version();
    variableCount = function.variables().size();
    flow =
        earlier != null && earlier.version == function.flowVersion()
            ? earlier
            : new OfFlow(function.flowVersion());
  }

  /** The facts about the function as it is now. */
  public static Analyses of(Function function) {
    Analyses kept = (Analyses) function.derived();
    if (kept == null
        || kept.version != function.version()
        || kept.variableCount != function.variables().size()) {
      kept = new Analyses(function, kept == null ? null : kept.flow);
      function.keep(kept);
    }
    return kept;
  }

  @Override
  public Analyses forCopy(Function copy) {
    return new Analyses(copy, flow);
  }

  public Function function() {
    return function;
  }

  public Cfg cfg() {
    Cfg known = flow.cfg;
    if (known == null) {
      require(flow.version == function.flowVersion());
      known = Cfg.of(function);
      flow.cfg = known;
    }
    return known;
  }

  public Dominators dominators() {
    Dominators known = flow.dominators;
    if (known == null) {
      Cancellation.check();
      known = new Dominators(cfg());
      flow.dominators = known;
    }
    return known;
  }

  public Loops loops() {
    Loops known = flow.loops;
    if (known == null) {
      Cancellation.check();
      known = new Loops(cfg(), dominators());
      flow.loops = known;
    }
    return known;
  }

  public StableVariables variables() {
    if (variables == null) {
      require(version == function.version());
      variables = new StableVariables(function, cfg(), dominators());
    }
    return variables;
  }

  public PhiReads phiReads() {
    if (phiReads == null) {
      require(version == function.version());
      phiReads = new PhiReads(function);
    }
    return phiReads;
  }

  public Mentions mentions() {
    if (mentions == null) {
      require(version == function.version());
      mentions = new Mentions(function, cfg(), phiReads());
    }
    return mentions;
  }

  public Liveness liveness() {
    if (liveness == null) {
      require(version == function.version());
      liveness = new Liveness(function, cfg(), mentions());
    }
    return liveness;
  }

  public SsaForm ssa() {
    if (ssa == null) {
      require(version == function.version());
      ssa = new SsaForm(this);
    }
    return ssa;
  }

  private void require(boolean isCurrent) {
    Cancellation.check();
    if (!isCurrent) {
      throw new IllegalStateException(function + " was edited since these facts were asked for");
    }
  }

  /** For assertions: whether each fact that is kept equals one that is worked out afresh. */
  public boolean areFresh() {
    Analyses fresh = new Analyses(function, null);
    return (flow.cfg == null || flow.cfg.isSameAs(fresh.cfg()))
        && (flow.dominators == null || flow.dominators.isSameAs(fresh.dominators()))
        && (flow.loops == null || flow.loops.isSameAs(fresh.loops()))
        && (variables == null || variables.isSameAs(fresh.variables()))
        && (liveness == null || liveness.isSameAs(fresh.liveness()))
        && (ssa == null || ssa.isSameAs(fresh.ssa()));
  }
}
