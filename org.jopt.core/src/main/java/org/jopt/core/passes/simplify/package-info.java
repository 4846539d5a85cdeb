/** Control-flow simplification. */
@NullMarked
package org.jopt.core.passes.simplify;

import org.jspecify.annotations.NullMarked;
