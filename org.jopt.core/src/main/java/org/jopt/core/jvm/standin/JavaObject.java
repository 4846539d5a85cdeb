package org.jopt.core.jvm.standin;

import org.jspecify.annotations.Nullable;

class JavaObject {
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public native int hashCode();
}
