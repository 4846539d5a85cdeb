package org.jopt.ir.ide.actions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jopt.core.source.Diagnostic;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.view.DocumentView;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.ide.view.Refusal;

/** Finds the offers at a line, and carries one out as edits of whole lines. */
public final class Actions {
  private Actions() {}

  /** The most specific first. Their titles differ. */
  public static List<Offer> at(DocumentView document, int line) {
    List<Offer> offers = new ArrayList<>(Repairs.at(document, line));
    FunctionView view = document.functionAt(line).orElse(null);
    if (view != null && view.isSound() && line >= view.headerLine()) {
      view.tryEachPass();
      offers.addAll(HoistOffers.at(view, line));
      offers.addAll(TauOffers.at(view, line));
      offers.addAll(AliasOffers.at(view, line));
      offers.addAll(InlineOffers.at(view, line));
      offers.addAll(PhiOffers.at(view, line));
      offers.addAll(CleanUpOffers.at(view, line));
      offers.addAll(PassOffers.at(view, line));
    }
    offers.sort(Comparator.comparing(offer -> offer.fixes() == null));
    Set<String> titles = new HashSet<>();
    return offers.stream().filter(offer -> titles.add(offer.title())).toList();
  }

  /**
   * The edits, in order.
   *
   * @throws Refusal if passes would give the file a new error
   */
  public static List<LineEdit> edits(Document document, Offer offer) {
    List<String> changed = offer.newLines().get();
    // Mending one error may rightly bring the next to light.
    if (!offer.passes().isEmpty()) {
      requireNoNewError(document, offer, changed);
    }
    return LineEdit.between(
        offer.excerpt().lines(), changed, document.source().firstLine(offer.excerpt()));
  }

  private static void requireNoNewError(Document document, Offer offer, List<String> changed) {
    List<String> lines = new ArrayList<>();
    document
        .source()
        .excerpts()
        .forEach(each -> lines.addAll(each == offer.excerpt() ? changed : each.lines()));
    Map<String, Long> known = errors(document);
    errors(document.withLines(lines))
        .forEach(
            (error, count) -> {
              if (count > known.getOrDefault(error, 0L)) {
                throw new Refusal(
                    "\"%s\" would cause an error (%s), so nothing was changed"
                        .formatted(offer.title(), error));
              }
            });
  }

  private static Map<String, Long> errors(Document document) {
    return document.diagnostics().stream()
        .filter(Diagnostic::isError)
        .collect(Collectors.groupingBy(Diagnostic::message, Collectors.counting()));
  }
}
