package org.jopt.core.x86.machine;

/** What a move can read. */
public sealed interface MoveSource permits Location, Recipe {}
