package org.jopt.core.symbols;

/** How a class stands to {@link Hierarchy#MOST_ANCESTORS}. */
public enum Ancestry {
  WITHIN_LIMIT,
  PASSES_LIMIT,
  /** It inherits from one that passes the limit, which gets the error. */
  INHERITS_EXCESS
}
