package org.jopt.ir.names;

import java.util.Locale;
import org.jopt.core.source.Names;

/** What a word stands for. Names of different roles never clash. */
public enum Role {
  VARIABLE("%"),
  LABEL("^"),
  SYMBOL("@"),
  CLASS(""),
  FIELD(""),
  METHOD(""),
  CLOSURE(""),
  CAPTURE(""),
  KEYWORD(""),
  OPCODE(""),
  SCALAR_TYPE(""),
  LITERAL(""),
  STRING("");

  private final String sigil;

  Role(String sigil) {
    this.sigil = sigil;
  }

  /** Empty for a bare word. */
  public String sigil() {
    return sigil;
  }

  /** Whether the user chooses it. */
  public boolean isName() {
    return compareTo(CAPTURE) <= 0;
  }

  /** Whether it means something only within one function. */
  public boolean isLocal() {
    return this == VARIABLE || this == LABEL;
  }

  public boolean isMember() {
    return this == FIELD || this == METHOD;
  }

  public String spell(String name) {
    return sigil.isEmpty() ? Names.spellBare(name) : Names.spell(sigil.charAt(0), name);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
