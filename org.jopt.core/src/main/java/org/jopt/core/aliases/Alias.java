package org.jopt.core.aliases;

import org.jopt.core.analysis.Definition;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Value;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/** What a value is known to be: its allocation point. */
public sealed interface Alias {
  /** The literal, symbol or variable, for a message. */
  default String spelling() {
    if (this instanceof Made made) {
      return made.definition().variable().toString();
    }
    return this instanceof Fixed fixed ? fixed.value().toString() : "the dead constant";
  }

  /**
   * A literal or a symbol, which means the same everywhere.
   *
   * @param written the line that holds it
   */
  record Fixed(Value value, Origin written) implements Alias {}

  /**
   * What one definition of a variable made, of which more may or may not be known.
   *
   * @param function the name of the function that holds the variable
   * @param reader an instruction on the way here that read this very definition, if there is one
   */
  record Made(String function, Definition definition, @Nullable Instruction reader)
      implements Alias {}

  /**
   * The dead constant: code that gets this can never run correctly.
   *
   * @param read the instruction that went wrong
   */
  record Dead(Instruction read, String reason) implements Alias {}
}
