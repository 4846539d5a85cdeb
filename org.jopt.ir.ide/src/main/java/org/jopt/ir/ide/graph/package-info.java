/** A function's control-flow graph or dominator tree: what it shows, its layout, and its SVG. */
@NullMarked
package org.jopt.ir.ide.graph;

import org.jspecify.annotations.NullMarked;
