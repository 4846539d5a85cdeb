package org.jopt.core.ir;

import java.util.List;

/** What a function gives that has two results. No variable has this type. */
public record TwoResults(Type first, Type second) implements Type {
  /** It is never in memory. */
  @Override
  public int size() {
    return 0;
  }

  @Override
  public List<Type> parts() {
    return List.of(first, second);
  }

  @Override
  public String toString() {
    return "(" + first + ", " + second + ")";
  }
}
