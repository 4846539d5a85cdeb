package org.jopt.core.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jopt.core.analysis.Cfg;
import org.jopt.core.analysis.Definition;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.PhiReads;
import org.jopt.core.analysis.SsaForm;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.semantics.Evaluation;
import org.jopt.core.support.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * Wegman and Zadeck's sparse conditional constant propagation. It follows only the edges that can
 * be taken, and believes each value constant until a second one arrives.
 */
public final class KnownConstants {
  private static final Constant VARIES = Constant.undef(Scalar.UNKNOWN);

  private final Function function;
  private final Cfg cfg;
  private final SsaForm ssa;
  private final PhiReads phiReads;

  // By definition.
  private final @Nullable Constant[] values;
  private final List<@Nullable List<Runnable>> readers;

  private final BitSet reached = new BitSet();
  private final Deque<Runnable> pending = new ArrayDeque<>();

  public KnownConstants(Facts facts) {
    function = facts.function();
    ssa = facts.ssa();
    phiReads = facts.phiReads();
    cfg = facts.cfg();
    values = new Constant[ssa.size()];
    readers = new ArrayList<>(Collections.nCopies(ssa.size(), null));
    enter(-1, cfg.entry());
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
  }

  /** Whether control can come to the block. Nothing is known in one where it cannot. */
  public boolean isReached(int block) {
    return reached.get(block);
  }

  /** The literal that one of an instruction's values always equals, or else that value. */
  public Value operand(Instruction instruction, int position) {
    Value value = instruction.values().get(position);
    Definition read = ssa.read(instruction, position);
    Constant known = read == null ? VARIES : valueOf(read);
    return known == VARIES ? value : known;
  }

  /** The literal that a reached instruction always gives, if any. */
  public @Nullable Constant result(Instruction instruction) {
    Constant known =
        instruction.results().size() == 1 ? valueOf(ssa.definedBy(instruction)) : VARIES;
    return known == VARIES ? null : known;
  }

  private Constant valueOf(Definition definition) {
    Variable variable = definition.variable();
    if (definition.kind() == Definition.Kind.ENTRY && !function.isParameter(variable)) {
      return tracked(Constant.undef(variable.type()));
    }
    Constant known = values[definition.id()];
    return known == null ? VARIES : known;
  }

  /** A literal null would not say which class a variable has. */
  private static Constant tracked(Value value) {
    return value instanceof Constant literal
            && literal.type() instanceof Scalar
            && literal.type() != Scalar.TAU
        ? literal
        : VARIES;
  }

  /** Taking an edge a second time does no harm. */
  private void enter(int from, int to) {
    for (Definition join : ssa.joinsAt(to)) {
      Definition input = requireNonNull(join.inputFrom(from));
      follow(input, () -> lower(join, valueOf(input)));
    }
    if (!reached.get(to)) {
      reached.set(to);
      pending.add(() -> visit(function.block(to)));
    }
  }

  private void visit(Block block) {
    Cancellation.check();
    for (Instruction instruction : block.instructions()) {
      if (instruction.isTerminator()) {
        follow(
            instruction.values().isEmpty() ? null : ssa.read(instruction, 0), () -> leave(block));
      } else if (Evaluation.covers(instruction.opcode())
          && operand(instruction, 0) instanceof Constant) {
        Runnable step = () -> evaluate(instruction);
        for (int position = 0; position < instruction.values().size(); position++) {
          subscribe(ssa.read(instruction, position), step);
        }
        step.run();
      }
    }
  }

  private void evaluate(Instruction instruction) {
    Instruction known = instruction.mapValuesAt((position, old) -> operand(instruction, position));
    Value result = Evaluation.of(known);
    lower(ssa.definedBy(instruction), result == null ? VARIES : tracked(result));
  }

  private void leave(Block block) {
    Instruction terminator = block.terminator();
    Label only =
        terminator.values().isEmpty()
            ? null
            : Evaluation.target(terminator, operand(terminator, 0));
    for (int successor : cfg.successors(block.id())) {
      if (only == null || only.id() == successor) {
        enter(block.id(), successor);
      }
    }
    for (PhiReads.Read read : phiReads.atEndOf(block.id())) {
      if (only == null || only.id() == read.block().id()) {
        Definition result = ssa.definedBy(read.phi());
        follow(
            ssa.read(read.phi(), read.position()),
            () -> lower(result, tracked(operand(read.phi(), read.position()))));
      }
    }
  }

  /** Runs the step now, and again if the definition turns out to vary. */
  private void follow(@Nullable Definition source, Runnable step) {
    subscribe(source, step);
    step.run();
  }

  private void subscribe(@Nullable Definition source, Runnable step) {
    if (source != null && valueOf(source) != VARIES) {
      List<Runnable> known = readers.get(source.id());
      if (known == null) {
        known = new ArrayList<>(2);
        readers.set(source.id(), known);
      }
      known.add(step);
    }
  }

  private void lower(Definition definition, Constant arriving) {
    Constant old = values[definition.id()];
    if (old == null) {
      values[definition.id()] = arriving;
    } else if (old != VARIES && !old.isSameAs(arriving)) {
      values[definition.id()] = VARIES;
      pending.addAll(Objects.requireNonNullElse(readers.get(definition.id()), List.of()));
    }
  }
}
