package org.jopt.core.bril;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jopt.core.analysis.Facts;
import org.jopt.core.analysis.UnassignedReads;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;

/**
 * Finds the instructions that may use {@code undef}, or a variable that only some paths assign. The
 * IR reads zero there, but in Bril it is an error.
 */
final class UndefinedUses {
  private final Function function;
  private final Variables variables;
  private final List<UnassignedReads.Read> unassigned;
  private final Map<Variable, List<Variable>> copiesOf = new HashMap<>();
  private final Map<Variable, List<Variable>> sourcesOf = new HashMap<>();

  private UndefinedUses(Function function, Variables variables) {
    this.function = function;
    this.variables = variables;
    unassigned = UnassignedReads.find(Facts.of(function));
  }

  /** A function whose {@code undef}s are only ever copied stays as it is. */
  static void guard(Function function, Variables variables, Problems problems) {
    new UndefinedUses(function, variables).guard(problems);
  }

  private void guard(Problems problems) {
    Set<Variable> mayBeUndef = closure(firstUndefs(), copiesOf);
    Map<Instruction, Set<Value>> uses = new LinkedHashMap<>();
    for (Instruction user : function.instructions().filter(each -> !copies(each)).toList()) {
      user.values().stream()
          .filter(value -> isUndef(value) || mayBeUndef.contains(value))
          .forEach(value -> uses.computeIfAbsent(user, key -> new LinkedHashSet<>()).add(value));
    }
    Set<Variable> mayBeUnassigned = new LinkedHashSet<>();
    for (UnassignedReads.Read read : unassigned) {
      Instruction user = read.instruction();
      mayBeUnassigned.add(read.variable());
      if (variables.passesUnassigned(user)) {
        continue;
      }
      String name = variables.spelling(read.variable());
      problems.warning(
          user.origin().narrowedToOperand(name),
          name + " is not assigned on every path here; then the run fails");
      // An id may copy undef, and one flag cannot tell that from no value.
      if (!copies(user) || !mayBeUndef.contains(read.variable())) {
        uses.computeIfAbsent(user, key -> new LinkedHashSet<>()).add(read.variable());
      }
    }
    startAsUndef(mayBeUnassigned);
    if (!uses.isEmpty()) {
      List<Variable> used = uses.values().stream().flatMap(UndefinedUses::variablesAmong).toList();
      Set<Variable> flagged = closure(used, sourcesOf);
      flagged.removeIf(each -> !mayBeUndef.contains(each) && !mayBeUnassigned.contains(each));
      new DefinedFlags(function, flagged).write(uses);
    }
  }

  /** The variables that get {@code undef} from no other. This also notes every copy. */
  private List<Variable> firstUndefs() {
    List<Variable> first = new ArrayList<>();
    for (Instruction copy : function.instructions().filter(UndefinedUses::copies).toList()) {
      if (copy.values().stream().anyMatch(UndefinedUses::isUndef)) {
        first.add(copy.result());
      }
      for (Variable source : copy.uses()) {
        copiesOf.computeIfAbsent(source, key -> new ArrayList<>()).add(copy.result());
        sourcesOf.computeIfAbsent(copy.result(), key -> new ArrayList<>()).add(source);
      }
    }
    unassigned.stream()
        .map(UnassignedReads.Read::instruction)
        .filter(variables::passesUnassigned)
        .forEach(copy -> first.add(copy.result()));
    return first;
  }

  private void startAsUndef(Set<Variable> mayBeUnassigned) {
    function
        .entry()
        .instructions()
        .addAll(
            0,
            mayBeUnassigned.stream()
                .map(each -> Instruction.copy(each, Constant.undef(each.type()), each.origin()))
                .toList());
  }

  private static Stream<Variable> variablesAmong(Set<Value> values) {
    return values.stream().filter(Variable.class::isInstance).map(Variable.class::cast);
  }

  private static Set<Variable> closure(
      Collection<Variable> start, Map<Variable, List<Variable>> next) {
    Set<Variable> found = new LinkedHashSet<>(start);
    Deque<Variable> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      next.getOrDefault(pending.remove(), List.of()).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }

  /** A {@code select} is always part of an older phi. */
  static boolean copies(Instruction instruction) {
    return instruction.isPhi()
        || instruction.opcode() == Opcode.COPY
        || instruction.opcode() == Opcode.SELECT;
  }

  static boolean isUndef(Value value) {
    return value.equals(Constant.undef(value.type()));
  }
}
