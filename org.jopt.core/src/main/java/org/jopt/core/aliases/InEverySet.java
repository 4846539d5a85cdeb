package org.jopt.core.aliases;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Value;
import org.jopt.core.symbols.ClosureShape;
import org.jopt.core.symbols.Symbols;
import org.jspecify.annotations.Nullable;

/**
 * The function or capture at a position of every set of one shape in the file, if that is always
 * the same literal or symbol. It is all that a function can know of the closure that it was given.
 */
record InEverySet(ClosureShape shape, int position) implements Resolver.Question {
  @Override
  public @Nullable Knowledge answer(Resolver resolver) {
    List<@Nullable Knowledge> instances = new ArrayList<>();
    for (Symbols.ClosureSet set : resolver.symbols().setsOf(shape)) {
      instances.add(
          resolver.read(new Located(resolver.body(set.owner()), set.instruction()), position));
    }
    Knowledge first = instances.isEmpty() ? null : instances.get(0);
    Value common = first == null ? null : first.fixedValue();
    return common != null
            && instances.stream()
                .allMatch(each -> each != null && isSame(common, each.fixedValue()))
        ? first
        : null;
  }

  private static boolean isSame(Value one, @Nullable Value other) {
    return one instanceof Constant literal && other != null
        ? literal.isSameAs(other)
        : one.equals(other);
  }
}
