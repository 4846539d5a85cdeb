package org.jopt.core.source;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that the user probably meant. */
public final class Suggestions {
  private static final String QUESTION = "; did you mean ";
  private static final String OR = " or ";
  private static final int MOST_NAMES = 3;

  private Suggestions() {}

  /**
   * The end of a message, such as "; did you mean ^head?", or nothing if no name is close. Names
   * that are equally close are all given, since spelling cannot choose between them.
   */
  public static String didYouMean(String typed, Stream<String> known) {
    int limit = Math.min(3, Math.max(1, typed.length() / 3));
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(limit);
    String folded = typed.toLowerCase(Locale.ROOT);
    long letters = letters(folded);
    Set<String> closest = new LinkedHashSet<>();
    for (String candidate : known.toList()) {
      String lower = candidate.toLowerCase(Locale.ROOT);
      long others = letters(lower);
      // Each letter that only one of them has takes an edit, which rules out most names cheaply.
      boolean isFar =
          Math.max(Long.bitCount(letters & ~others), Long.bitCount(others & ~letters)) > limit;
      int edits = isFar || candidate.equals(typed) ? -1 : distance.apply(folded, lower);
      // Any one-letter name is one edit from any other, which makes for a useless guess.
      if (edits == 0 || (edits > 0 && edits <= limit && typed.length() > 2)) {
        if (edits < limit) {
          closest.clear();
          limit = edits;
        }
        closest.add(candidate);
      }
    }
    return closest.isEmpty()
        ? ""
        : closest.stream()
            .sorted(Comparator.comparing(name -> !haveSameLetters(name, typed)))
            .limit(MOST_NAMES)
            .collect(Collectors.joining(OR, QUESTION, "?"));
  }

  private static long letters(String name) {
    long letters = 0;
    for (int i = 0; i < name.length(); i++) {
      letters |= 1L << (name.charAt(i) % 61);
    }
    return letters;
  }

  private static boolean haveSameLetters(String one, String other) {
    return Arrays.equals(one.chars().sorted().toArray(), other.chars().sorted().toArray());
  }

  /** Where in a message {@link #didYouMean} has put the name, or -1. */
  public static int placeIn(String message, String name) {
    int question = message.lastIndexOf(QUESTION);
    if (question < 0) {
      return -1;
    }
    String names = message.substring(question + QUESTION.length(), message.length() - 1);
    return (OR + names + OR).indexOf(OR + name + OR);
  }
}
