package org.jopt.core.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The names in use in one function, and new ones that keep a stem: s, s.1, s.2. */
final class NameSupply {
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> lastSuffixes = new HashMap<>();

  /** The wanted name if it is free, else the next free one with its stem. */
  String claim(String wanted) {
    if (taken.add(wanted)) {
      return wanted;
    }
    String stem = stem(wanted);
    String name;
    do {
      name = stem + "." + lastSuffixes.merge(stem, 1, Integer::sum);
    } while (!taken.add(name));
    return name;
  }

  private static String stem(String name) {
    int digits = name.length();
    while (digits > 0 && name.charAt(digits - 1) >= '0' && name.charAt(digits - 1) <= '9') {
      digits--;
    }
    boolean numbered = digits < name.length() && digits > 1 && name.charAt(digits - 1) == '.';
    return numbered ? name.substring(0, digits - 1) : name;
  }

  void claimAll(NameSupply other) {
    taken.addAll(other.taken);
  }
}
