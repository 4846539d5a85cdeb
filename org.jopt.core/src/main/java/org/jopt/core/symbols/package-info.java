/** What a function may know of the rest of its file: symbols, classes, shapes and types. */
@NullMarked
package org.jopt.core.symbols;

import org.jspecify.annotations.NullMarked;
