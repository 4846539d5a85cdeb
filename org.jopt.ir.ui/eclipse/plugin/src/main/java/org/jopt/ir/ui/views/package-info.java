/** The views that follow the function at the cursor. */
@NullMarked
package org.jopt.ir.ui.views;

import org.jspecify.annotations.NullMarked;
