package org.jopt.core.bril;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;

/** Gives each Bril name one jopt variable for each type that it has, and checks its reads. */
final class Variables {
  /** What Bril's older conversion to SSA passes for a path that assigns nothing. */
  private static final String UNDEFINED = "__undefined";

  private record Key(Holder place, BrilType type) {}

  private final Function function;
  private final TypeFlow types;
  private final Problems problems;
  private final Map<Key, Variable> variables = new HashMap<>();
  private final Map<Variable, Holder> places = new HashMap<>();

  /** Where types may meet without harm, since the instruction never runs. */
  private final Set<Syntax.Operation> dead = Collections.newSetFromMap(new IdentityHashMap<>());

  Variables(
      Syntax.Func func, FlowGraph graph, TypeFlow types, Function function, Problems problems) {
    this.function = function;
    this.types = types;
    this.problems = problems;
    Set<String> named = new HashSet<>();
    for (Variable variable : function.parameters()) {
      Syntax.Parameter parameter = func.parameters().get(variable.id());
      variables.put(new Key(Holder.of(parameter.name()), parameter.type()), variable);
      named.add(parameter.name().text());
    }
    // The program's own names are claimed first, so that no made-up name takes one of them.
    for (FlowGraph.Node node : graph.nodes()) {
      for (Syntax.Operation operation : node.operations()) {
        if (operation.destination() != null && named.add(operation.result().text())) {
          named(operation.result(), types.given(operation).iterator().next());
        }
      }
      if (!graph.isReachable(node)) {
        dead.addAll(node.operations());
      }
    }
  }

  Variable named(Syntax.Name name, BrilType type) {
    return variable(Holder.of(name), type, name.text(), name.origin());
  }

  Variable shadow(Syntax.Name name, BrilType type) {
    return variable(Holder.shadowOf(name), type, name + ".shadow", name.origin());
  }

  /** A variable that helps to compute the named one. */
  Variable temporary(Syntax.Name name, String role, Scalar type) {
    return function.newVariable(name + "." + role, type, name.origin());
  }

  private Variable variable(Holder place, BrilType type, String spelling, Origin origin) {
    Variable variable =
        variables.computeIfAbsent(
            new Key(place, type), key -> function.newVariable(spelling, type.lowered(), origin));
    places.put(variable, place);
    return variable;
  }

  /** Whether it comes from a phi, set or get, which pass on a missing value as {@code undef}. */
  boolean passesUnassigned(Instruction instruction) {
    return instruction.isPhi()
        || instruction.opcode() == Opcode.SELECT
        || Stream.concat(instruction.results().stream(), instruction.uses().stream())
            .map(places::get)
            .anyMatch(place -> place != null && place.shadow());
  }

  /** The name that the Bril program has for it. */
  String spelling(Variable variable) {
    Holder place = places.get(variable);
    return place == null ? variable.name() : place.name();
  }

  /** The type that the instruction gives, whatever its annotation says. */
  BrilType resultType(Syntax.Operation operation) {
    BrilType type = only(types.given(operation), operation, operation.result());
    BrilType declared = operation.declared();
    if (declared != null && !declared.equals(type)) {
      problems.warning(
          operation.result().origin(),
          "%s is declared %s, but this %s gives %s"
              .formatted(operation.result(), declared, operation.op(), type));
    }
    return type;
  }

  Variable result(Syntax.Operation operation) {
    return named(operation.result(), resultType(operation));
  }

  /** The type of an argument that may have any; the fallback is for a name without a value. */
  BrilType argumentType(Syntax.Operation operation, int position, BrilType fallback) {
    Set<BrilType> found = types.read(operation, position);
    return found.isEmpty() ? fallback : only(found, operation, operation.arguments().get(position));
  }

  /** An argument that must have this type. The taker is what the message says needs it. */
  Value argument(Syntax.Operation operation, int position, BrilType wanted, Object taker) {
    Syntax.Name name = operation.arguments().get(position);
    Set<BrilType> found = types.read(operation, position);
    String problem = "%s is %s, but %s needs %s here";
    if (found.isEmpty() && name.text().equals(UNDEFINED)) {
      return Constant.undef(wanted.lowered());
    }
    if (!found.isEmpty() && !found.contains(wanted)) {
      throw new InputException(name.origin(), problem.formatted(name, spell(found), taker, wanted));
    }
    if (found.size() > 1 && !dead.contains(operation)) {
      problems.warning(name.origin(), problem.formatted(name, spell(found), taker, wanted));
    }
    return named(name, wanted);
  }

  Value argument(Syntax.Operation operation, int position, BrilType wanted) {
    return argument(operation, position, wanted, operation.op());
  }

  /**
   * What a phi's argument or a set's source passes on to a variable of this type. Nothing checks
   * such a copy in Bril, so one that has no value of the type passes {@code undef}.
   */
  Value passed(Syntax.Operation operation, int position, BrilType wanted) {
    Syntax.Name name = operation.arguments().get(operation.op() == Op.SET ? 1 : position);
    Set<BrilType> found = types.read(operation, position);
    if (found.stream().anyMatch(type -> !type.equals(wanted)) && !dead.contains(operation)) {
      problems.warning(
          name.origin(),
          "%s is %s, but only a value of type %s is passed on"
              .formatted(name, spell(found), wanted));
    }
    return found.contains(wanted) ? named(name, wanted) : Constant.undef(wanted.lowered());
  }

  /** The types that a set may put into its shadow. */
  Set<BrilType> setTypes(Syntax.Operation set) {
    return types.read(set, 0);
  }

  private BrilType only(Set<BrilType> found, Syntax.Operation operation, Syntax.Name name) {
    if (found.size() > 1 && !dead.contains(operation)) {
      throw Extension.DYNAMIC_TYPES.refuse(
          "%s is %s here, depending on the path; that".formatted(name, spell(found)),
          name.origin());
    }
    return found.iterator().next();
  }

  private static String spell(Set<BrilType> found) {
    return found.stream().map(BrilType::toString).sorted().collect(Collectors.joining(" or "));
  }
}
