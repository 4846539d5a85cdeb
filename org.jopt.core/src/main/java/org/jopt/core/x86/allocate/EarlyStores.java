package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.placement.Eviction;
import org.jopt.core.x86.placement.Move;
import org.jopt.core.x86.placement.PlacedBlock;
import org.jopt.core.x86.placement.PlacedInstruction;
import org.jopt.core.x86.placement.Shuffle;
import org.jopt.core.x86.state.Frequencies;
import org.jopt.core.x86.state.RegisterState;
import org.jspecify.annotations.Nullable;

/**
 * Stores a value once where it is made, if that runs less often than its spills do. Its slot is
 * then up to date for all of its life.
 */
final class EarlyStores {
  private final RegisterState state;
  private final Frequencies frequencies;

  /** By value that is assigned once, how often it is spilled. */
  private final Map<Pseudo, Double> costs = new HashMap<>();

  private final Map<Pseudo, Eviction> causes = new HashMap<>();
  private final Map<Pseudo, Location> slots = new HashMap<>();
  private final Set<Pseudo> stored = new HashSet<>();

  private EarlyStores(RegisterState state) {
    this.state = state;
    frequencies = state.frequencies();
  }

  /** Changes the blocks' lists in place. */
  static void apply(RegisterState state, List<PlacedBlock> blocks) {
    EarlyStores stores = new EarlyStores(state);
    blocks.forEach(stores::count);
    if (stores.costs.isEmpty()) {
      return;
    }
    Map<PlacedInstruction, Shuffle> added = new IdentityHashMap<>();
    blocks.forEach(block -> stores.plan(block, added));
    for (PlacedBlock block : blocks) {
      block.instructions().replaceAll(each -> stores.rewrite(each, added.get(each)));
      block.edges().replaceAll(stores::withoutLateStores);
    }
  }

  private void count(PlacedBlock block) {
    int id = block.block().id();
    for (PlacedInstruction each : block.instructions()) {
      count(each.before(), frequencies.of(id));
    }
    for (int edge = 0; edge < block.edges().size(); edge++) {
      count(block.edges().get(edge), frequencies.of(id, edge));
    }
  }

  private void count(Shuffle shuffle, double frequency) {
    for (Move move : shuffle.intended()) {
      if (move.isSpill() && state.usage().isWrittenOnce(move.value())) {
        costs.merge(move.value(), frequency, Double::sum);
        slots.put(move.value(), move.to());
      }
    }
    for (Eviction eviction : shuffle.evictions()) {
      causes.putIfAbsent(eviction.value(), eviction);
    }
  }

  /** Finds the stores to add, by the instruction that they go before. */
  private void plan(PlacedBlock block, Map<PlacedInstruction, Shuffle> added) {
    double frequency = frequencies.of(block.block().id());
    List<PlacedInstruction> code = block.instructions();
    for (Pseudo phi : state.livePhis(block.block())) {
      consider(phi, block.onEntry().get(phi), frequency, code.get(0), added);
    }
    for (int index = 0; index < code.size() - 1; index++) {
      List<Access> accesses = code.get(index).instruction().accesses();
      for (int i = 0; i < accesses.size(); i++) {
        if (accesses.get(i).isWrite()) {
          consider(
              accesses.get(i).pseudo(),
              code.get(index).locations().get(i),
              frequency,
              code.get(index + 1),
              added);
        }
      }
    }
  }

  private void consider(
      Pseudo value,
      @Nullable Location made,
      double frequency,
      PlacedInstruction next,
      Map<PlacedInstruction, Shuffle> added) {
    Double cost = costs.get(value);
    if (cost != null && made instanceof Register && (float) frequency < cost.floatValue()) {
      stored.add(value);
      List<Move> store = List.of(new Move(value, made, requireNonNull(slots.get(value))));
      Eviction cause = requireNonNull(causes.get(value));
      Eviction why =
          new Eviction(
              value,
              cause.reason() + "; it is stored where it is made, which runs less often",
              cause.where());
      added.merge(next, new Shuffle(store, store, List.of(why)), Shuffle::then);
    }
  }

  private PlacedInstruction rewrite(PlacedInstruction each, @Nullable Shuffle first) {
    Shuffle rest = withoutLateStores(each.before());
    return each.after(first == null ? rest : first.then(rest));
  }

  /** Nothing else reads the slot of a live value, so its store is a step on its own. */
  private Shuffle withoutLateStores(Shuffle shuffle) {
    if (shuffle.evictions().isEmpty()) {
      return shuffle;
    }
    Predicate<Move> stays = move -> !(move.isSpill() && stored.contains(move.value()));
    return new Shuffle(
        shuffle.intended().stream().filter(stays).toList(),
        shuffle.steps().stream().filter(stays).toList(),
        shuffle.evictions().stream().filter(each -> !stored.contains(each.value())).toList());
  }
}
