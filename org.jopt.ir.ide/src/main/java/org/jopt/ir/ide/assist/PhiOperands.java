package org.jopt.ir.ide.assist;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Variable;
import org.jopt.core.symbols.Hierarchy;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.parse.Token;

/** Writes the operands that a phi lacks. */
public final class PhiOperands {
  private PhiOperands() {}

  /**
   * The predecessors that the phi's tokens do not name, but for one that is being typed at a
   * column.
   */
  public static List<Block> missing(
      FunctionView view, Block block, List<Token> tokens, int typedAt) {
    Set<String> named =
        tokens.stream()
            .filter(token -> token.kind() == Token.Kind.LABEL && token.column() != typedAt)
            .map(Token::name)
            .collect(Collectors.toSet());
    return Arrays.stream(view.facts().cfg().allPredecessors(block.id()))
        .sorted()
        .mapToObj(view.function()::block)
        .filter(each -> !named.contains(each.label().name()))
        .toList();
  }

  /** As {@link Insertion#withFields} takes them, with a guess for each value. */
  public static List<String> pieces(
      FunctionView view, List<Block> predecessors, String result, Type type) {
    List<String> pieces = new ArrayList<>();
    for (Block from : predecessors) {
      pieces.add((pieces.isEmpty() ? "[" : "], [") + from + ": ");
      pieces.add(guess(view, from, stem(result), type));
    }
    pieces.add("]");
    return pieces;
  }

  /** The latest version of the same variable on the way to the predecessor's end, or undef. */
  private static String guess(FunctionView view, Block from, String stem, Type type) {
    Hierarchy hierarchy = new Hierarchy(view.document().symbols());
    Predicate<Variable> fits =
        each -> stem(each.name()).equals(stem) && hierarchy.isAssignable(each.type(), type);
    boolean reachable = view.facts().cfg().isReachable(from.id());
    for (int id = from.id(); reachable && id >= 0; id = view.facts().dominators().parent(id)) {
      Optional<Variable> last =
          view.function().block(id).instructions().stream()
              .flatMap(each -> each.results().stream())
              .filter(fits)
              .reduce((earlier, later) -> later);
      if (last.isPresent()) {
        return last.get().toString();
      }
    }
    return view.function().parameters().stream()
        .filter(fits)
        .findFirst()
        .map(Variable::toString)
        .orElse("undef");
  }

  private static String stem(String name) {
    return name.replaceFirst("(?<=.)\\.[^.]*$", "");
  }
}
