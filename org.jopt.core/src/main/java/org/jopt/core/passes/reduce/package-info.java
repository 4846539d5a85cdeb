/** Strength reduction: cheaper operations in the place of multiplications and divisions. */
@NullMarked
package org.jopt.core.passes.reduce;

import org.jspecify.annotations.NullMarked;
