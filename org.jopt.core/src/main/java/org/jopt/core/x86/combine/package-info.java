/** Joins selected instructions that x86 can do as one, and drops extensions that change nothing. */
@NullMarked
package org.jopt.core.x86.combine;

import org.jspecify.annotations.NullMarked;
