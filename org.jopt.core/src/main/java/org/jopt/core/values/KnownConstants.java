package org.jopt.core.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.analysis.Analyses;
import org.jopt.core.analysis.Cancellation;
import org.jopt.core.analysis.Definition;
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
import org.jspecify.annotations.Nullable;

/**
 * Wegman and Zadeck's sparse conditional constant propagation. It follows only the edges that can
 * be taken, and believes each value constant until a second one arrives.
 */
public final class KnownConstants {
  private static final Constant VARIES = Constant.undef(Scalar.UNKNOWN);

  private record Edge(int from, int to) {}

  private final Function function;
  private final SsaForm ssa;
  private final PhiReads phiReads;
  private final Map<Definition, Constant> values = new IdentityHashMap<>();
  private final Map<Definition, List<Runnable>> readers = new IdentityHashMap<>();
  private final Map<Edge, List<PhiReads.Read>> readsOnEdges = new HashMap<>();
  private final Set<Edge> taken = new HashSet<>();
  private final BitSet reached = new BitSet();
  private final Deque<Runnable> pending = new ArrayDeque<>();

  public KnownConstants(Analyses analyses) {
    function = analyses.function();
    ssa = analyses.ssa();
    phiReads = analyses.phiReads();
    take(new Edge(-1, function.entry().id()));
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
    return values.getOrDefault(definition, VARIES);
  }

  /** A literal null would not say which class a variable has. */
  private static Constant tracked(Value value) {
    return value instanceof Constant literal
            && literal.type() instanceof Scalar
            && literal.type() != Scalar.TAU
        ? literal
        : VARIES;
  }

  private void take(Edge edge) {
    if (!taken.add(edge)) {
      return;
    }
    for (Definition join : ssa.joinsAt(edge.to())) {
      Definition input = requireNonNull(join.inputFrom(edge.from()));
      follow(input, () -> lower(join, valueOf(input)));
    }
    for (PhiReads.Read read : readsOnEdges.getOrDefault(edge, List.of())) {
      Definition result = ssa.definedBy(read.phi());
      follow(
          ssa.read(read.phi(), read.position()),
          () -> lower(result, tracked(operand(read.phi(), read.position()))));
    }
    if (!reached.get(edge.to())) {
      reached.set(edge.to());
      pending.add(() -> visit(function.block(edge.to())));
    }
  }

  private void visit(Block block) {
    Cancellation.check();
    for (PhiReads.Read read : phiReads.atEndOf(block.id())) {
      readsOnEdges
          .computeIfAbsent(new Edge(block.id(), read.block().id()), edge -> new ArrayList<>())
          .add(read);
    }
    for (Instruction instruction : block.instructions()) {
      if (instruction.isTerminator()) {
        follow(
            instruction.values().isEmpty() ? null : ssa.read(instruction, 0), () -> leave(block));
      } else if (Evaluation.covers(instruction.opcode())) {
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
    for (Label target : only == null ? terminator.targets() : List.of(only)) {
      take(new Edge(block.id(), target.id()));
    }
  }

  /** Runs the step now, and again if the definition turns out to vary. */
  private void follow(@Nullable Definition source, Runnable step) {
    subscribe(source, step);
    step.run();
  }

  private void subscribe(@Nullable Definition source, Runnable step) {
    if (source != null && valueOf(source) != VARIES) {
      readers.computeIfAbsent(source, key -> new ArrayList<>(2)).add(step);
    }
  }

  private void lower(Definition definition, Constant arriving) {
    Constant old = values.putIfAbsent(definition, arriving);
    if (old != null && old != VARIES && !old.isSameAs(arriving)) {
      values.put(definition, VARIES);
      pending.addAll(readers.getOrDefault(definition, List.of()));
    }
  }
}
