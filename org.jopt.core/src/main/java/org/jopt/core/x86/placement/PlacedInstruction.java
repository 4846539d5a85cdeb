package org.jopt.core.x86.placement;

import java.util.List;
import org.jopt.core.x86.machine.Access;
import org.jopt.core.x86.machine.Location;
import org.jopt.core.x86.machine.MachineInstruction;

/**
 * A machine instruction with real places.
 *
 * @param locations one for each of its accesses
 */
public record PlacedInstruction(
    Shuffle before, MachineInstruction instruction, List<Location> locations) {

  public PlacedInstruction after(Shuffle other) {
    return new PlacedInstruction(other, instruction, locations);
  }

  public Location locationOf(Access access) {
    return locations.get(instruction.accesses().indexOf(access));
  }
}
