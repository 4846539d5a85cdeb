package org.jopt.core.analysis;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was noted under each key in the blocks that dominate the present one. Blocks must come in
 * the dominator tree's preorder, so that an entry which has ceased to dominate can be dropped.
 */
public final class DominatingEntries<K, V> {
  private record Entry<V>(int block, V value, @Nullable Entry<V> outer) {}

  private final Dominators dominators;
  private final Map<K, @Nullable Entry<V>> innermost = new HashMap<>();

  public DominatingEntries(Dominators dominators) {
    this.dominators = dominators;
  }

  public void add(K key, int block, V value) {
    innermost.put(key, new Entry<>(block, value, top(key, block)));
  }

  public @Nullable V nearest(K key, int block) {
    Entry<V> top = top(key, block);
    return top == null ? null : top.value();
  }

  public Stream<V> nearestFirst(K key, int block) {
    return Stream.iterate(top(key, block), Objects::nonNull, Entry::outer).map(Entry::value);
  }

  private @Nullable Entry<V> top(K key, int block) {
    Entry<V> top = innermost.get(key);
    while (top != null && !dominators.dominates(top.block(), block)) {
      top = top.outer();
      innermost.put(key, top);
    }
    return top;
  }
}
