package org.jopt.core.x86.machine;

import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Reference;
import org.jopt.core.objects.MethodKey;

/**
 * An address or a number that depends on the classes of the whole file. It gets its value when the
 * file is written, so a function can be lowered knowing only the classes that it names.
 */
public sealed interface ClassSymbol extends MachineOperand {
  /** The table that the first word of each object of this type points to. */
  record Descriptor(Reference type) implements ClassSymbol, MachineOperand.Base {}

  /** The storage of a static field, named by the class that declares it. */
  record StaticField(Operand.Member name) implements ClassSymbol, MachineOperand.Base {}

  /** The offset at which the descriptors of this type's subtypes, and no others, hold its id. */
  record TypeSlot(Reference type) implements ClassSymbol {}

  /** An immediate of 32 bits that stands for the type; never zero. */
  record TypeId(Reference type) implements ClassSymbol {}

  /** The immediate in the type's slot where the file does not say whether it is a supertype. */
  record NoAnswerId(Reference type) implements ClassSymbol {}

  /** The offset in a descriptor of the method's body, which is zero if there is none. */
  record MethodSlot(MethodKey key) implements ClassSymbol {}
}
