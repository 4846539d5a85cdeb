package org.jopt.core.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was noted under each key in the blocks that dominate the present one. Blocks must come in
 * the dominator tree's preorder, so that an entry which has ceased to dominate can be dropped.
 */
public final class DominatingEntries<K, V> {
  private record Entry<V>(int block, V value) {}

  private final Dominators dominators;
  private final Map<K, Deque<Entry<V>>> stacks = new HashMap<>();

  public DominatingEntries(Dominators dominators) {
    this.dominators = dominators;
  }

  public void add(K key, int block, V value) {
    stack(key, block).push(new Entry<>(block, value));
  }

  public @Nullable V nearest(K key, int block) {
    Entry<V> top = stack(key, block).peek();
    return top == null ? null : top.value();
  }

  public Stream<V> nearestFirst(K key, int block) {
    return stack(key, block).stream().map(Entry::value);
  }

  private Deque<Entry<V>> stack(K key, int block) {
    Deque<Entry<V>> stack = stacks.computeIfAbsent(key, unseen -> new ArrayDeque<>(2));
    while (!stack.isEmpty() && !dominators.dominates(stack.element().block(), block)) {
      stack.pop();
    }
    return stack;
  }
}
