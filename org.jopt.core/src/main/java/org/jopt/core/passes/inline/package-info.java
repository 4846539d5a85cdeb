/** Inlining: first a plan of which calls to expand, then one walk that expands them all. */
@NullMarked
package org.jopt.core.passes.inline;

import org.jspecify.annotations.NullMarked;
