package org.jopt.ir.translate;

import java.util.BitSet;
import java.util.List;
import org.jopt.core.ir.Declaration;
import org.jopt.core.source.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * What one excerpt says.
 *
 * @param declaration null if it holds only comments, or nothing that has a name
 * @param checked the ids of kept instructions, which passed their own rules and still do
 */
public record Translation(
    @Nullable Declaration declaration, List<Diagnostic> diagnostics, BitSet checked) {}
