/** What values are: constants, value numbers, and what may overwrite a variable or memory. */
@NullMarked
package org.jopt.core.values;

import org.jspecify.annotations.NullMarked;
