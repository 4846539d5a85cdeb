/**
 * Seeded random programs over the whole language. They are valid, end soon and do nothing
 * undefined, but may trap. None lets an address or the bits of a NaN be seen.
 */
@NullMarked
package org.jopt.tests.generator;

import org.jspecify.annotations.NullMarked;
