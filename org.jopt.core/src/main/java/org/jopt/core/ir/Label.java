package org.jopt.core.ir;

import org.jopt.core.source.Names;
import org.jspecify.annotations.Nullable;

/**
 * Names a block, in every copy of its function.
 *
 * @param id dense within the function
 */
public record Label(int id, String name) implements Operand {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Label label && label.id == id && label.name.equals(name);
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return Names.spell('^', name);
  }
}
