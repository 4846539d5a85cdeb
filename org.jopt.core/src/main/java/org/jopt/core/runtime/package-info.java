/** What the interpreter, native code and the importers must agree on about a running program. */
@NullMarked
package org.jopt.core.runtime;

import org.jspecify.annotations.NullMarked;
