package org.jopt.core.x86.check;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.x86.machine.Datum;
import org.jopt.core.x86.machine.Immediate;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MoveSource;
import org.jopt.core.x86.machine.Pseudo;

/** For each location, the values that it is known to hold. */
final class Contents {
  private final Map<Location, Set<Datum>> held = new HashMap<>();
  private final Map<Datum, Set<Location>> places = new HashMap<>();

  Contents copy() {
    Contents copy = new Contents();
    held.forEach((location, values) -> values.forEach(value -> copy.add(location, value)));
    return copy;
  }

  Set<Datum> at(Location location) {
    return held.getOrDefault(location, Set.of());
  }

  void destroy(Location location) {
    for (Datum value : List.copyOf(at(location))) {
      remove(location, value);
    }
  }

  void move(MoveSource from, Location to) {
    List<Datum> values =
        from instanceof Location source
            ? List.copyOf(at(source))
            : from instanceof Immediate number ? List.of(number) : List.of();
    destroy(to);
    values.forEach(value -> add(to, value));
  }

  /** The pseudo-register gets a new value here, so every copy of its old one is out of date. */
  void write(Pseudo pseudo, Location location) {
    forget(pseudo);
    destroy(location);
    add(location, pseudo);
  }

  /** From here on, whatever holds a phi's operand holds the phi. All phis change at once. */
  void assignPhis(List<MachineBlock.Copy> copies) {
    List<List<Location>> found = copies.stream().map(copy -> placesOf(copy.from())).toList();
    copies.forEach(copy -> forget(copy.to()));
    for (int i = 0; i < copies.size(); i++) {
      for (Location location : found.get(i)) {
        add(location, copies.get(i).to());
      }
    }
  }

  /** Keeps only what the other path knows too, and says whether anything was lost. */
  boolean intersect(Contents other) {
    boolean lost = false;
    for (Location location : List.copyOf(held.keySet())) {
      for (Datum value : List.copyOf(at(location))) {
        if (!other.at(location).contains(value)) {
          remove(location, value);
          lost = true;
        }
      }
    }
    return lost;
  }

  private List<Location> placesOf(Datum value) {
    return List.copyOf(places.getOrDefault(value, Set.of()));
  }

  private void forget(Pseudo pseudo) {
    placesOf(pseudo).forEach(location -> remove(location, pseudo));
  }

  void add(Location location, Datum value) {
    held.computeIfAbsent(location, unused -> new HashSet<>()).add(value);
    places.computeIfAbsent(value, unused -> new HashSet<>()).add(location);
  }

  private void remove(Location location, Datum value) {
    requireNonNull(held.get(location)).remove(value);
    requireNonNull(places.get(value)).remove(location);
  }
}
