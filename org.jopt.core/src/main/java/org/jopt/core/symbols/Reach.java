package org.jopt.core.symbols;

/**
 * When and how a function can come to run, as far as its file can tell.
 *
 * @param isOnlyApplied nothing calls it but {@code apply}, on a closure of a set in this file
 */
public record Reach(boolean mayRun, boolean mayRunBeforeMain, boolean isOnlyApplied) {
  static final Reach ANY = new Reach(true, true, false);
}
