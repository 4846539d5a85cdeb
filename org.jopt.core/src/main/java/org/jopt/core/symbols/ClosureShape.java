package org.jopt.core.symbols;

import java.util.List;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;

/**
 * The names in a closure set, in order, which fix their offsets. Sets of one shape may differ in
 * their functions and captured values.
 */
public record ClosureShape(List<String> closures, List<String> captures) {
  /** The shape that a {@code closures} instruction makes. */
  public static ClosureShape of(Instruction closures) {
    return new ClosureShape(names(closures, 0), names(closures, 1));
  }

  private static List<String> names(Instruction closures, int position) {
    return position < closures.operands().size()
            && closures.operands().get(position) instanceof Operand.Bindings bindings
        ? bindings.names()
        : List.of();
  }

  @Override
  public String toString() {
    return "(" + String.join(", ", closures) + "), (" + String.join(", ", captures) + ")";
  }
}
