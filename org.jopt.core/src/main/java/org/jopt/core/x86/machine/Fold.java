package org.jopt.core.x86.machine;

/**
 * A value that gets no register, because the instruction that reads it does its work too.
 *
 * @param producer the instruction that would have made it
 */
public record Fold(Pseudo value, MachineInstruction producer) {}
