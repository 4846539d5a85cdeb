/**
 * Holds passes, code actions, the printer and native code to the interpreter, on random programs.
 */
@NullMarked
package org.jopt.tests.random;

import org.jspecify.annotations.NullMarked;
