package org.jopt.tests.random;

/** A step did what it must not. The symptom is the part that stays the same while shrinking. */
final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String symptom;

  Mismatch(String symptom, String detail) {
    super(symptom + ": " + detail);
    this.symptom = symptom;
  }

  /** Any other exception is a fault too. */
  static Mismatch of(Throwable thrown) {
    if (thrown instanceof Mismatch mismatch) {
      return mismatch;
    }
    Mismatch crash = new Mismatch(thrown.getClass().getSimpleName(), "" + thrown.getMessage());
    crash.initCause(thrown);
    return crash;
  }

  static void requireEqual(String symptom, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new Mismatch(symptom, "expected " + expected + " but got " + actual);
    }
  }

  String symptom() {
    return symptom;
  }
}
