/** The preference page and the wizards. */
@NullMarked
package org.jopt.ir.ui.dialogs;

import org.jspecify.annotations.NullMarked;
