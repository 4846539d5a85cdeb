/** Tests that start workbenches as a user does, and report what the tests inside them found. */
@NullMarked
package org.jopt.ir.ui.outside;

import org.jspecify.annotations.NullMarked;
