package org.jopt.core.x86.emit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jopt.core.support.Cancellation;

/**
 * Gives each key one position in the tables of all types that have it. Keys that no type has
 * together share positions, so the tables grow with what a type inherits and not with the file.
 */
final class SlotColouring<K> {
  private final Map<K, Integer> slots = new HashMap<>();

  /** Takes the keys of each type. */
  SlotColouring(Collection<List<K>> tables) {
    Map<K, List<BitSet>> holders = new LinkedHashMap<>();
    for (List<K> table : tables) {
      BitSet taken = new BitSet();
      table.forEach(key -> holders.computeIfAbsent(key, unused -> new ArrayList<>()).add(taken));
    }
    List<Map.Entry<K, List<BitSet>>> commonestFirst = new ArrayList<>(holders.entrySet());
    commonestFirst.sort(Comparator.comparingInt(entry -> -entry.getValue().size()));
    for (Map.Entry<K, List<BitSet>> entry : commonestFirst) {
      Cancellation.check();
      BitSet takenAnywhere = new BitSet();
      entry.getValue().forEach(takenAnywhere::or);
      int slot = takenAnywhere.nextClearBit(0);
      entry.getValue().forEach(taken -> taken.set(slot));
      slots.put(entry.getKey(), slot);
    }
  }

  /** Zero for a key that no type has. */
  int slot(K key) {
    return slots.getOrDefault(key, 0);
  }

  /** The length of a table with room for these keys. */
  int length(Collection<K> keys) {
    return keys.stream().mapToInt(key -> slot(key) + 1).max().orElse(0);
  }
}
