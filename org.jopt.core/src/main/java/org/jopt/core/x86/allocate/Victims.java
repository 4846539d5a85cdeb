package org.jopt.core.x86.allocate;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Comparator;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.RegisterSet;
import org.jopt.core.x86.placement.RegisterFile;
import org.jopt.core.x86.state.LoopState;
import org.jopt.core.x86.state.PseudoState;
import org.jopt.core.x86.state.RegisterState;
import org.jspecify.annotations.Nullable;

/** Chooses the value that gives up its register at one instruction, and says why. */
final class Victims implements Comparator<Pseudo> {
  /** Best victims first. */
  private enum Need {
    NOT_IN_LOOP,
    NOT_IN_BLOCK,
    LATER_IN_BLOCK
  }

  private final RegisterState state;
  private RegisterFile file = new RegisterFile();
  private int position;
  private int blockEnd;
  private @Nullable LoopState loop;

  Victims(RegisterState state) {
    this.state = state;
  }

  void enter(MachineBlock block, RegisterFile registers) {
    file = registers;
    blockEnd = state.position(block, block.instructions().size());
    loop = state.loops().around(block.id());
  }

  void standAt(int instruction) {
    position = instruction;
  }

  /** The best victim in these registers, which are all taken. */
  Pseudo cheapestIn(RegisterSet full) {
    Pseudo best = file.lowestHolder(full.mask());
    for (int rest = full.mask() & (full.mask() - 1); rest != 0; rest &= rest - 1) {
      best = compare(file.lowestHolder(rest), best) < 0 ? file.lowestHolder(rest) : best;
    }
    return best;
  }

  /**
   * Puts the best victim first. Within the block the order of reads is certain, and the farthest is
   * the best to spill; beyond it, the spill weight decides.
   */
  @Override
  public int compare(Pseudo one, Pseudo other) {
    Need first = need(one);
    Need second = need(other);
    return first == second
        ? Double.compare(worth(one, first), worth(other, first))
        : first.compareTo(second);
  }

  private double worth(Pseudo value, Need need) {
    return need == Need.LATER_IN_BLOCK
        ? -distance(value)
        : state.spillWeight(value, need == Need.NOT_IN_LOOP ? null : loop);
  }

  /** Why this value came first. */
  String explain(Pseudo victim) {
    return switch (need(victim)) {
      case NOT_IN_LOOP -> "the loop at " + requireNonNull(loop).header() + " does not read it";
      case NOT_IN_BLOCK ->
          "of the values that this block does not read again it has the lowest spill weight, "
              + describeWeight(victim);
      case LATER_IN_BLOCK ->
          "its next use is the farthest away"
              + (file.isDirty(victim) ? "" : ", given that it needs no store");
    };
  }

  private String describeWeight(Pseudo victim) {
    PseudoState value = state.of(victim);
    BigDecimal weight = BigDecimal.valueOf(Math.round(100 * state.spillWeight(victim, loop)), 2);
    String uses = value.refs() + (value.refs() == 1 ? " use" : " uses");
    return weight + " (" + uses + " over " + value.active() + " instructions)";
  }

  private Need need(Pseudo value) {
    if (nextRead(value) < blockEnd) {
      return Need.LATER_IN_BLOCK;
    }
    return loop == null || state.loops().reads(loop, value) ? Need.NOT_IN_BLOCK : Need.NOT_IN_LOOP;
  }

  /** A value that needs no store costs half as much to evict. */
  private double distance(Pseudo value) {
    return (nextRead(value) - position) * (file.isDirty(value) ? 1.0 : 2.0);
  }

  private int nextRead(Pseudo value) {
    return state.of(value).nextRead(position);
  }
}
