/**
 * Imports the LLVM IR that clang writes for x86-64. A value of LLVM becomes a list of scalars, its
 * <em>parts</em>, and each of its lines becomes instructions of the same block.
 */
@NullMarked
package org.jopt.core.llvm;

import org.jspecify.annotations.NullMarked;
