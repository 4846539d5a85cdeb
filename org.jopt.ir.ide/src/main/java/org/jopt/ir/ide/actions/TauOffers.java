package org.jopt.ir.ide.actions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jopt.core.evidence.Proof;
import org.jopt.core.passes.Pass;
import org.jopt.core.transform.Scope;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.ide.view.Place;

/**
 * Removes the line's claim, or all of a function's, where definitions prove them.
 *
 * <pre>
 * %c = new Circle                        %safe = tau.safe
 * %t = tau.nonnull %c               →    %c = new Circle
 * %r = getfield %c, Circle.r, %t         %r = getfield %c, Circle.r, %safe
 * </pre>
 */
public final class TauOffers {
  private TauOffers() {}

  static List<Offer> at(FunctionView view, int line) {
    List<Offer> offers = new ArrayList<>();
    view.placeAt(line).flatMap(place -> forClaim(view, place)).ifPresent(offers::add);
    if (view.claims().values().stream().anyMatch(Proof::holds)) {
      String title = "Remove taus in " + view.function() + " (all proved claims)";
      offers.add(Offer.running(view, title, List.of(Pass.TAUS), Scope.FUNCTION, null));
    }
    return offers;
  }

  public static Optional<Offer> forClaim(FunctionView view, Place place) {
    return Optional.ofNullable(place.instruction())
        .filter(claim -> view.claims().containsKey(claim) && view.claims().get(claim).holds())
        .map(
            claim ->
                Offer.running(
                    view,
                    "Remove tau " + claim.result(),
                    List.of(Pass.TAUS),
                    new Scope.OfInstruction(claim),
                    claim.origin()));
  }
}
