package org.jopt.ir.ide.view;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jopt.core.analysis.Definition;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Origin;

/**
 * The assignments whose value a read may see.
 *
 * @param origins in the order of the text; a parameter counts as assigned in the header
 * @param orZero whether some path assigns nothing
 */
public record Reaching(List<Origin> origins, boolean orZero) {
  /** For one of an instruction's values. Nothing reaches a literal, or unreachable code. */
  public static Reaching at(FunctionView view, Instruction reader, int position) {
    Deque<Definition> pending = new ArrayDeque<>();
    Optional.ofNullable(view.ssa().read(reader, position)).ifPresent(pending::add);
    Set<Definition> seen = new HashSet<>(pending);
    List<Origin> origins = new ArrayList<>();
    boolean orZero = false;
    while (!pending.isEmpty()) {
      Definition definition = pending.remove();
      Variable variable = definition.variable();
      Instruction assignment = definition.instruction();
      if (assignment != null) {
        origins.add(assignment.origin().narrowedTo(variable.toString()));
      } else if (definition.kind() == Definition.Kind.JOIN) {
        definition.inputs().stream().filter(seen::add).forEach(pending::add);
      } else if (view.function().isParameter(variable)) {
        origins.add(variable.origin());
      } else {
        orZero = true;
      }
    }
    origins.sort(Comparator.comparingInt(Origin::line));
    return new Reaching(origins, orZero);
  }
}
