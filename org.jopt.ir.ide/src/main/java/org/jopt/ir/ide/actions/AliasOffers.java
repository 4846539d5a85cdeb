package org.jopt.ir.ide.actions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.passes.Pass;
import org.jopt.core.transform.Scope;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.ide.view.Place;

/**
 * Resolves the line's read or call, or all of a function's.
 *
 * <pre>
 * const &#64;corner = block 0 (3, 4)
 * %y = field i64 &#64;corner, 1     →
 * print %y                         print 4
 * </pre>
 */
public final class AliasOffers {
  private AliasOffers() {}

  static List<Offer> at(FunctionView view, int line) {
    List<Offer> offers = new ArrayList<>();
    view.placeAt(line).flatMap(place -> forRead(view, place)).ifPresent(offers::add);
    if (!view.aliases().reads().isEmpty() || !view.aliases().calls().isEmpty()) {
      offers.add(
          Offer.running(
              view,
              "Resolve aliases in " + view.function(),
              List.of(Pass.ALIASES),
              Scope.FUNCTION,
              null));
    }
    return offers;
  }

  public static Optional<Offer> forRead(FunctionView view, Place place) {
    return Optional.ofNullable(place.instruction())
        .filter(view.aliases()::canResolve)
        .map(
            read -> {
              SymbolRef callee = view.aliases().calls().get(read);
              String title =
                  callee == null
                      ? "Resolve alias " + read.result()
                      : "Resolve alias: call " + callee + " directly";
              return Offer.running(
                  view, title, List.of(Pass.ALIASES), new Scope.OfInstruction(read), read.origin());
            });
  }
}
