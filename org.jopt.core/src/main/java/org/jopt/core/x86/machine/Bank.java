package org.jopt.core.x86.machine;

import java.util.List;

/** The two sets of registers. A value stays in one of them. */
public enum Bank {
  INTEGER,
  FLOAT;

  public static final List<Bank> ALL = List.of(values());

  @Override
  public String toString() {
    return this == INTEGER ? "integer" : "float";
  }
}
