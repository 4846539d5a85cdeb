package org.jopt.core.x86.emit;

import org.jopt.core.source.Origin;

/** One line of a function's assembly, and the text that it came from. */
public record AssemblyLine(String text, Origin origin) {}
