/**
 * The IR. Instructions and operands are immutable and shared between copies of a function; a
 * function takes note of each edit of its blocks. {@link org.jopt.core.ir.Opcode} is the one table
 * of instructions.
 */
@NullMarked
package org.jopt.core.ir;

import org.jspecify.annotations.NullMarked;
