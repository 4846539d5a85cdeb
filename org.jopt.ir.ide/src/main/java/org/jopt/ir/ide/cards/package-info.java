/**
 * The words of hovers and hints, in no protocol's terms. The language server and {@code jopt
 * explain} both present them.
 */
@NullMarked
package org.jopt.ir.ide.cards;

import org.jspecify.annotations.NullMarked;
