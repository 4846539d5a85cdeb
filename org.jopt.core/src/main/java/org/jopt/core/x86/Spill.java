package org.jopt.core.x86;

import org.jopt.core.source.Origin;

/**
 * Why the allocator put a variable in memory.
 *
 * @param reason a clause such as "it lives across a call, and ..."
 * @param where the text at which the registers ran out
 * @param pressure the most values of its bank that need a register at once in the function
 * @param peak where they do
 */
public record Spill(String reason, Origin where, int pressure, Origin peak) {}
