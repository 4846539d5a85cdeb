/**
 * Facts about one function, which {@link org.jopt.core.analysis.Facts} hands out and keeps. None
 * recurses on the shape of the program.
 */
@NullMarked
package org.jopt.core.analysis;

import org.jspecify.annotations.NullMarked;
