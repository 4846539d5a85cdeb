package org.jopt.core.x86.placement;

import java.util.List;
import java.util.stream.Stream;

/**
 * The moves that the allocator put before an instruction or on an edge.
 *
 * @param intended all read before any is written
 * @param steps the same, one after another, as the machine can do them
 * @param evictions one for each intended move into a stack slot
 */
public record Shuffle(List<Move> intended, List<Move> steps, List<Eviction> evictions) {
  public static final Shuffle NONE = new Shuffle(List.of(), List.of(), List.of());

  /** These moves, and then those. */
  public Shuffle then(Shuffle next) {
    return new Shuffle(
        both(intended, next.intended), both(steps, next.steps), both(evictions, next.evictions));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
