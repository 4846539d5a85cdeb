/** A document's functions, with all that is worked out about each. Not for two threads at once. */
@NullMarked
package org.jopt.ir.ide.view;

import org.jspecify.annotations.NullMarked;
