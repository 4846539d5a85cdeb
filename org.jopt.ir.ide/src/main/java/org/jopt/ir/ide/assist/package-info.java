/** What may be typed at the cursor: completion and signature help. */
@NullMarked
package org.jopt.ir.ide.assist;

import org.jspecify.annotations.NullMarked;
