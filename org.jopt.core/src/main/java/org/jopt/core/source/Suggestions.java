package org.jopt.core.source;

import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that the user probably meant. */
public final class Suggestions {
  private Suggestions() {}

  /** The end of a message, such as "; did you mean ^head?", or nothing if no name is close. */
  public static String didYouMean(String typed, Stream<String> known) {
    int limit = Math.min(3, Math.max(1, typed.length() / 3));
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(limit);
    String folded = typed.toLowerCase(Locale.ROOT);
    String best = null;
    int bestDistance = limit + 1;
    for (String candidate : known.filter(name -> !name.equals(typed)).toList()) {
      int edits = distance.apply(folded, candidate.toLowerCase(Locale.ROOT));
      // Any one-letter name is one edit from any other, which makes for a useless guess.
      if (edits >= 0 && edits < bestDistance && (edits == 0 || typed.length() > 2)) {
        best = candidate;
        bestDistance = edits;
      }
    }
    return best == null ? "" : "; did you mean " + best + "?";
  }
}
