package org.jopt.core.ir;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who else may use a name once its file is linked, and who may stand in for it. */
public enum Visibility {
  /** Anyone may use it. The file's own calls by name reach the file's own function. */
  DEFAULT,
  /** Only its file. */
  PRIVATE,
  /** Only the executable or shared library that its file becomes part of. */
  HIDDEN,
  /** Anyone may use it, but its own shared library never takes another's definition for it. */
  PROTECTED,
  /** A function whose every call goes to the first definition that the loader finds. */
  INTERPOSABLE;

  /** What a word before a declaration says, or {@link #DEFAULT} for any other word or none. */
  public static Visibility named(@Nullable String word) {
    return Stream.of(values())
        .filter(each -> each.toString().equals(word))
        .findFirst()
        .orElse(DEFAULT);
  }

  /** Whether the loader decides which definition's address the name stands for. */
  public boolean isReplaceable() {
    return this == DEFAULT || this == INTERPOSABLE;
  }

  /** The keyword and a space, or nothing. */
  public String prefix() {
    return this == DEFAULT ? "" : this + " ";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
