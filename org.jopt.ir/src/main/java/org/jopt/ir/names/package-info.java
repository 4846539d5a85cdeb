/**
 * What each word of a line is, told from tokens alone, so that it also works on a half-typed line.
 */
@NullMarked
package org.jopt.ir.names;

import org.jspecify.annotations.NullMarked;
