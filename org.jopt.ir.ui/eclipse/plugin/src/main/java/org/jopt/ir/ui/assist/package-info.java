/** What the editor offers: hovers, content assist, quick fixes, lenses and links. */
@NullMarked
package org.jopt.ir.ui.assist;

import org.jspecify.annotations.NullMarked;
