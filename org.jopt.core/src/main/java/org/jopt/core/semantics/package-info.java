/** What the opcodes compute, for the interpreter, the folder and the importers alike. */
@NullMarked
package org.jopt.core.semantics;

import org.jspecify.annotations.NullMarked;
