package org.jopt.core.x86.machine;

/** The address of a symbol that the loader has put in its table. */
public record ImportedAddress(Global symbol) implements Recipe {}
