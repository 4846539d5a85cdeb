/** Tests of the archive, as a user would unpack and run it. */
@NullMarked
package org.jopt.ir.ui.release;

import org.jspecify.annotations.NullMarked;
