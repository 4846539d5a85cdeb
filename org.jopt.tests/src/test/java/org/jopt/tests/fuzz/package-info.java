/** Feeds the readers of text with what Jazzer makes of the project's own examples. */
@NullMarked
package org.jopt.tests.fuzz;

import org.jspecify.annotations.NullMarked;
