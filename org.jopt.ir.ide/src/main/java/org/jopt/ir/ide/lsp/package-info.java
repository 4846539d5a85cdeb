/**
 * The language server: the only package that knows LSP. Messages are read on one thread, and all
 * analysis is done, in order, on another. What needs only an immutable document, such as a run or
 * an outline, is finished on further threads.
 */
@NullMarked
package org.jopt.ir.ide.lsp;

import org.jspecify.annotations.NullMarked;
