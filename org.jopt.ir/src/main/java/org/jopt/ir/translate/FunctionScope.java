package org.jopt.ir.translate;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;
import org.jopt.core.source.Origin;
import org.jopt.core.source.Suggestions;
import org.jspecify.annotations.Nullable;

/**
 * The names of one function. A variable exists by being mentioned, and its type is known only when
 * all its assignments have been seen, so here it is a placeholder, which {@link DraftBinder}
 * replaces. The variables of the version before serve as placeholders too.
 */
final class FunctionScope implements NameScope {
  private final Function function;
  private final KeptLines kept;
  private final Map<String, Variable> placeholders;
  private final Map<String, Label> labels = new LinkedHashMap<>();

  FunctionScope(Function function, KeptLines kept) {
    this.function = function;
    this.kept = kept;
    List<Variable> known = kept == KeptLines.NONE ? function.parameters() : kept.variables();
    placeholders = new HashMap<>(2 * function.origin().excerpt().lines().size());
    for (Variable variable : known) {
      placeholders.put(variable.name(), variable);
    }
  }

  @Override
  public Variable variable(String name, Origin line) {
    Variable placeholder = placeholders.get(name);
    if (placeholder == null) {
      placeholder = new Variable(placeholders.size(), name, Scalar.UNKNOWN, line);
      placeholders.put(name, placeholder);
    }
    return placeholder;
  }

  int placeholderCount() {
    return placeholders.size();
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

  /** Whether each block that a kept instruction names is still there. */
  boolean hasLabelsOf(Instruction instruction) {
    if (instruction.isPhi()) {
      return instruction.incoming().stream().allMatch(each -> has(each.from()));
    }
    for (int i = 0; i < instruction.targets().size(); i++) {
      if (!has(instruction.targets().get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean has(Label old) {
    return kept.isNamedAsWritten(old) && labels.containsKey(old.name());
  }
}
