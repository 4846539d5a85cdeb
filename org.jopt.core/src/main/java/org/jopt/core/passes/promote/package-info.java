/** Turns stack slots whose address goes nowhere into variables. */
@NullMarked
package org.jopt.core.passes.promote;

import org.jspecify.annotations.NullMarked;
