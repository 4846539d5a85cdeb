/** The Eclipse plug-in: a client of jopt's language server on the Generic Editor. */
@NullMarked
package org.jopt.ir.ui;

import org.jspecify.annotations.NullMarked;
