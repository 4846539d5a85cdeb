/** Constant propagation, and the rules that make one instruction simpler. */
@NullMarked
package org.jopt.core.passes.fold;

import org.jspecify.annotations.NullMarked;
