package org.jopt.ir.translate;

import org.jopt.core.ir.Block;
import org.jopt.core.ir.Instruction;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;

/**
 * A line's instruction before the function's variables have their types and numbers.
 *
 * @param isKept whether the instruction is that of the version before, with its origin and labels
 */
record Draft(
    Block block, Instruction instruction, Origin origin, Comments comments, boolean isKept) {}
