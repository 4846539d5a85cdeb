/**
 * The standard layout. It changes white space only, so literals and comments stay as they were
 * typed.
 */
@NullMarked
package org.jopt.ir.format;

import org.jspecify.annotations.NullMarked;
