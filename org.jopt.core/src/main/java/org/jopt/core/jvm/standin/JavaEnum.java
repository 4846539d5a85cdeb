package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

abstract class JavaEnum {
  private final String name;
  private final int ordinal;

  JavaEnum(String name, int ordinal) {
    this.name = name;
    this.ordinal = ordinal;
  }

  public final String name() {
    return name;
  }

  public final int ordinal() {
    return ordinal;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public final native int hashCode();

  @Override
  public String toString() {
    return name;
  }
}
