/** Load elimination: a read of memory takes the value that is known to be there. */
@NullMarked
package org.jopt.core.passes.loads;

import org.jspecify.annotations.NullMarked;
