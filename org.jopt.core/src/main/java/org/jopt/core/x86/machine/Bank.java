package org.jopt.core.x86.machine;

/** The two sets of registers. A value stays in one of them. */
public enum Bank {
  INTEGER,
  FLOAT;

  @Override
  public String toString() {
    return this == INTEGER ? "integer" : "float";
  }
}
