package org.jopt.core.x86.placement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jopt.core.ir.Variable;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineBlock;
import org.jopt.core.x86.machine.MachineFunction;
import org.jopt.core.x86.machine.Pseudo;
import org.jopt.core.x86.machine.StackSlot;
import org.jopt.core.x86.state.RegisterState;

/**
 * A function after allocation.
 *
 * @param blocks by id
 * @param spillSlots for each value that is ever in memory, its one slot
 */
public record PlacedFunction(
    RegisterState state, List<PlacedBlock> blocks, Map<Pseudo, StackSlot> spillSlots, Frame frame) {

  /** Stands for the place of a value whose work is done by the instruction that reads it. */
  public static final String FOLDED = "folded";

  /** Stands for the place of a number or address that is made again when it is needed. */
  public static final String REMADE = "remade";

  public MachineFunction function() {
    return state.function();
  }

  /** Where a value is that is live at one end of a block, given the registers there. */
  public String locate(Pseudo live, RegisterFile registers) {
    Location location = registers.registerOf(live);
    if (location == null) {
      location = live.home() != null ? live.home() : spillSlots.get(live);
    }
    return location == null ? REMADE : location.toString();
  }

  /** Where an IR instruction's result is made. A tau and an unused phi are nowhere. */
  public Optional<String> resultOf(PlacedBlock block, MachineBlock.Span span, Variable result) {
    if (span.source().isPhi()) {
      return function()
          .pseudoOf(result)
          .filter(phi -> state.livePhis(block.block()).contains(phi.id()))
          .map(phi -> locate(phi, block.onEntry()));
    }
    Optional<Location> written = block.writtenBy(span, result);
    return written.isPresent()
        ? written.map(Location::toString)
        : function().pseudoOf(result).map(folded -> FOLDED);
  }
}
