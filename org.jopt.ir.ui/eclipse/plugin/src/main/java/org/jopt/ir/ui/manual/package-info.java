/** The pages of docs/, which the bundle carries, in a view. */
@NullMarked
package org.jopt.ir.ui.manual;

import org.jspecify.annotations.NullMarked;
