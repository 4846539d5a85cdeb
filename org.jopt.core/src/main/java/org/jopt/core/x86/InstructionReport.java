package org.jopt.core.x86;

import java.util.List;
import java.util.Optional;
import org.jopt.core.ir.Variable;

/**
 * The register state of one IR instruction. Taus appear nowhere, since they cost nothing.
 *
 * @param resultLocation such as {@code rax}, {@code xmm1}, {@code [rbp-16]}, {@code flags} or
 *     {@code folded}
 * @param spills the stores before it and, for a terminator, on its edges
 * @param reloads likewise; reading an operand straight from its slot is not a reload
 * @param current live after it
 * @param active needing a register during it: operands and unused results too
 * @param kill last used by it, even if it assigns them anew
 */
public record InstructionReport(
    Optional<String> resultLocation,
    List<Transfer> spills,
    List<Transfer> reloads,
    List<Variable> current,
    List<Variable> active,
    List<Variable> kill) {}
