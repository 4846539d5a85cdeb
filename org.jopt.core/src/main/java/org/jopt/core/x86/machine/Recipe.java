package org.jopt.core.x86.machine;

/** A value that one instruction can make out of nothing, without touching the flags. */
public sealed interface Recipe extends MoveSource
    permits Immediate, FixedAddress, ImportedAddress {}
