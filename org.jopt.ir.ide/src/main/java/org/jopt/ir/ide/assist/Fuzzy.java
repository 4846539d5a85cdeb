package org.jopt.ir.ide.assist;

import java.util.Locale;

/** Matches names as editors do. */
public final class Fuzzy {
  private Fuzzy() {}

  /** Whether the name holds the typed letters in order, in either case. */
  public static boolean matches(String typed, String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    int at = -1;
    for (char letter : typed.toLowerCase(Locale.ROOT).toCharArray()) {
      at = folded.indexOf(letter, at + 1);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }
}
