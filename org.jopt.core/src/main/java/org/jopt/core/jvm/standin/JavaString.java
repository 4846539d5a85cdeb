package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

/** A literal. Its text is UTF-8 that ends in a zero, and there is one object for each text. */
final class JavaString {
  private static @Nullable JavaString newest;

  final long text;
  private final @Nullable JavaString older;

  private JavaString(long text) {
    this.text = text;
    older = newest;
  }

  static JavaString at(long text) {
    for (JavaString known = newest; known != null; known = known.older) {
      if (known.text == text) {
        return known;
      }
    }
    JavaString made = new JavaString(text);
    newest = made;
    return made;
  }
}
