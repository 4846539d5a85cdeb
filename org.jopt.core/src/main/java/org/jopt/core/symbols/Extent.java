package org.jopt.core.symbols;

/** How much of the program a file shows, and so what follows from something not being in it. */
public enum Extent {
  /** It has {@code @main} and names nothing external, so no other file's code runs. */
  WHOLE,
  /** Other files may use what it exports, and make closure sets of its shapes. */
  PART,
  /** It has an error, and a line that is being typed may turn out to say anything. */
  UNFINISHED
}
