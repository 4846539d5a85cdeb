/** Full unrolling of short loops whose number of trips is known. */
@NullMarked
package org.jopt.core.passes.unroll;

import org.jspecify.annotations.NullMarked;
