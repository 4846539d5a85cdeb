package org.jopt.core.x86.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jopt.core.x86.machine.Pseudo;

/** Pseudo-registers in order of id. It suits sets that are read far more often than changed. */
final class PseudoSet {
  private final List<Pseudo> sorted = new ArrayList<>();

  void add(Pseudo pseudo) {
    int found = Collections.binarySearch(sorted, pseudo);
    if (found < 0) {
      sorted.add(-found - 1, pseudo);
    }
  }

  void remove(Pseudo pseudo) {
    int found = Collections.binarySearch(sorted, pseudo);
    if (found >= 0) {
      sorted.remove(found);
    }
  }

  boolean contains(Pseudo pseudo) {
    return Collections.binarySearch(sorted, pseudo) >= 0;
  }

  void clear() {
    sorted.clear();
  }

  /** A view. */
  List<Pseudo> list() {
    return sorted;
  }
}
