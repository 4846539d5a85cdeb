package org.jopt.core.x86.placement;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jopt.core.ir.Variable;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineBlock;

/**
 * A block after allocation. A live value that has no register at one of its ends is at its home,
 * unless it has a recipe.
 *
 * @param onEntry once the phis are assigned
 * @param edges one for each edge of the block
 */
public record PlacedBlock(
    MachineBlock block,
    RegisterFile onEntry,
    List<PlacedInstruction> instructions,
    RegisterFile onExit,
    List<Shuffle> edges) {

  /** The shuffles of some of its instructions, with those of the edges if they include the last. */
  public List<Shuffle> shuffles(int start, int end) {
    List<Shuffle> shuffles = new ArrayList<>();
    instructions.subList(start, end).forEach(placed -> shuffles.add(placed.before()));
    if (start < end && end == instructions.size()) {
      shuffles.addAll(edges);
    }
    return shuffles;
  }

  public List<Shuffle> shuffles() {
    return shuffles(0, instructions.size());
  }

  /** Where the IR instruction leaves its result, unless that is a tau or the work of a phi. */
  Optional<Location> writtenBy(MachineBlock.Span span, Variable result) {
    for (int i = span.end() - 1; i >= span.start(); i--) {
      PlacedInstruction placed = instructions.get(i);
      for (Access access : placed.instruction().accesses()) {
        if (access.isWrite() && result.equals(access.pseudo().variable())) {
          return Optional.of(placed.locationOf(access));
        }
      }
    }
    return Optional.empty();
  }
}
