package org.jopt.ir.translate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;
import org.jopt.core.source.Origin;
import org.jopt.core.source.Suggestions;
import org.jopt.core.symbols.Typing;
import org.jspecify.annotations.Nullable;

/**
 * The names of one function. A variable exists by being mentioned, and its type is known only when
 * all its assignments have been seen, so until {@link #declareVariables} it is a placeholder.
 */
final class FunctionScope implements NameScope {
  private final Function function;
  private final Map<String, Variable> placeholders = new LinkedHashMap<>();
  private final Map<String, Label> labels = new LinkedHashMap<>();
  private int nextId;

  FunctionScope(Function function) {
    this.function = function;
    function.parameters().forEach(parameter -> placeholders.put(parameter.name(), parameter));
    nextId = function.parameters().size();
  }

  @Override
  public Variable variable(String name, Origin line) {
    return placeholders.computeIfAbsent(
        name,
        unseen ->
            new Variable(nextId++, name, Scalar.UNKNOWN, line.narrowedTo(Names.spell('%', name))));
  }

  /** Under a broken header the file is not known, which is no fault of the line's. */
  Origin placed(Origin line, @Nullable String place) {
    return function.signature().result() == Scalar.UNKNOWN
        ? line
        : Places.placed(line, place, function.origin());
  }

  /** Says whether the name was free. */
  boolean declareLabel(String name, Label label) {
    return labels.putIfAbsent(name, label) == null;
  }

  @Nullable Label findLabel(String name) {
    return labels.get(name);
  }

  @Override
  public Label label(String name, Origin line) {
    Label label = labels.get(name);
    if (label == null) {
      String spelled = Names.spell('^', name);
      String hint = Suggestions.didYouMean(spelled, labels.values().stream().map(Label::toString));
      throw new InputException(
          line.narrowedTo(spelled), "block " + spelled + " does not exist" + hint);
    }
    return label;
  }

  /** Gives the function its real variables, each with the id of its placeholder. */
  void declareVariables(Typing typing) {
    Map<Variable, Type> types = typing.impliedTypes(function.instructions());
    for (Variable placeholder : placeholders.values()) {
      if (!function.isParameter(placeholder)) {
        function.newVariable(
            placeholder.name(),
            types.getOrDefault(placeholder, Scalar.UNKNOWN),
            placeholder.origin());
      }
    }
  }

  /** The instruction with real variables in place of placeholders. */
  Instruction resolve(Instruction instruction) {
    List<Variable> real = function.variables();
    List<Variable> results = new ArrayList<>(instruction.results());
    results.replaceAll(each -> real.get(each.id()));
    return instruction
        .withResults(results)
        .mapValues(value -> value instanceof Variable each ? real.get(each.id()) : value);
  }
}
