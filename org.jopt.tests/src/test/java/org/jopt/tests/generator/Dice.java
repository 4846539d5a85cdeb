package org.jopt.tests.generator;

import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  public int below(int limit) {
    return random.nextInt(limit);
  }

  public boolean oneIn(int count) {
    return below(count) == 0;
  }

  public <T> T of(Collection<T> choices) {
    return List.copyOf(choices).get(below(choices.size()));
  }

  /** One of the words, which spaces divide. */
  String word(String words) {
    return of(List.of(words.split(" ")));
  }

  String either(String one, String other) {
    return oneIn(2) ? one : other;
  }

  long bits() {
    return random.nextLong();
  }
}
