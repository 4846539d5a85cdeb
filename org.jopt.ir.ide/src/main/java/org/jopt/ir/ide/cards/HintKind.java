package org.jopt.ir.ide.cards;

/** The parts of an inlay hint, each of which a user can turn off. */
public enum HintKind {
  REGISTERS,
  SPILLS,
  LAST_USES,
  BLOCKS
}
