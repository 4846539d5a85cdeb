package org.jopt.tests.generator;

/** Taus that prove that an object is of a type and not null. */
record Proof(String object, String type, String taus) implements Body.Fact {
  static String elementOf(String arrayType) {
    return arrayType.substring(0, arrayType.length() - "[]".length());
  }
}
