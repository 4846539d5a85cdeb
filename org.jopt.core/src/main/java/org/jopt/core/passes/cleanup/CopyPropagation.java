package org.jopt.core.passes.cleanup;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jopt.core.analysis.Definition;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.SsaForm;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.InstructionMap;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.transform.Rewrite;
import org.jopt.core.values.Paths;
import org.jspecify.annotations.Nullable;

/** Makes reads of a copy read its source, where that still has the same value. */
public final class CopyPropagation {
  /** A copy's source after propagation, and the definition that it has at the copy. */
  private record Source(Value value, @Nullable Definition definition) {}

  private final Facts facts;
  private final SsaForm ssa;

  private final Map<Instruction, Source> sources = new InstructionMap<>();
  private final Set<Instruction> forwarded = InstructionMap.newSet();
  private final boolean[] isCopied;
  private @Nullable Paths assignments;

  private CopyPropagation(Facts facts) {
    this.facts = facts;
    ssa = facts.ssa();
    isCopied = new boolean[facts.function().variables().size()];
  }

  public static void run(Rewrite rewrite) {
    Facts facts = rewrite.facts();
    for (Instruction copy : propagate(facts, rewrite.inScope())) {
      rewrite
          .remarks()
          .done(copy.origin(), () -> "replaced reads of " + copy.result() + " by its source");
    }
  }

  /** Propagates the chosen copies, which a pass made itself, and removes those left unread. */
  public static void dissolve(Function function, Predicate<Instruction> chosen) {
    propagate(Facts.of(function), chosen);
    DeadCode.remove(function, chosen);
  }

  /** Propagates the chosen copies, and gives those of which a read was replaced. */
  public static Set<Instruction> propagate(Facts facts, Predicate<Instruction> chosen) {
    CopyPropagation propagation = new CopyPropagation(facts);
    for (int block : facts.dominators().preorder()) {
      for (Instruction instruction : facts.function().block(block).instructions()) {
        if (instruction.opcode() == Opcode.COPY && chosen.test(instruction)) {
          propagation.sources.put(instruction, propagation.source(instruction, 0));
          propagation.isCopied[instruction.result().id()] = true;
        }
      }
    }
    if (propagation.sources.isEmpty()) {
      return Set.of();
    }
    Map<Instruction, Instruction> replacements = new InstructionMap<>();
    for (Instruction each : facts.function().code()) {
      Instruction rewritten = propagation.readsCopy(each) ? propagation.rewritten(each) : each;
      if (rewritten != each) {
        replacements.put(each, rewritten);
      }
    }
    facts.function().replace(replacements);
    return propagation.forwarded;
  }

  private boolean readsCopy(Instruction instruction) {
    List<Value> values = instruction.values();
    for (int i = 0, count = values.size(); i < count; i++) {
      if (values.get(i) instanceof Variable variable && isCopied[variable.id()]) {
        return true;
      }
    }
    return false;
  }

  private Instruction rewritten(Instruction instruction) {
    return instruction.substitute((position, value) -> source(instruction, position).value());
  }

  private Source source(Instruction reader, int position) {
    Value value = reader.values().get(position);
    Definition read = ssa.read(reader, position);
    Instruction copy = read == null ? null : read.instruction();
    Source source = copy == null ? null : sources.get(copy);
    if (copy == null
        || source == null
        || source.value().equals(value)
        || !reaches(source, copy, reader, position)) {
      return new Source(value, read);
    }
    forwarded.add(copy);
    return source;
  }

  private boolean reaches(Source source, Instruction copy, Instruction reader, int position) {
    Definition definition = source.definition();
    if (definition == null) {
      // A call by name is checked against the callee's signature, which this one need not fit.
      return !reader.isCallee(position);
    }
    Variable variable = definition.variable();
    if (definition.kind() != Definition.Kind.JOIN
        && facts.variables().assignmentCount(variable) == 1) {
      return true;
    }
    if (assignments == null) {
      assignments = Paths.ofAssignments(facts);
    }
    Paths.Point at =
        reader.isPhi()
            ? assignments.endOf(((Operand.Incoming) reader.operands().get(position)).from().id())
            : assignments.before(reader);
    return assignments.between(copy, at, each -> each.results().contains(variable)) == null;
  }
}
