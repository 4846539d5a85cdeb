/** Where a name is defined and used, and what renaming it would change. */
@NullMarked
package org.jopt.ir.ide.navigate;

import org.jspecify.annotations.NullMarked;
