/** What the Generic Editor shows for a .jir file: colours, minings, folds, occurrences, outline. */
@NullMarked
package org.jopt.ir.ui.editor;

import org.jspecify.annotations.NullMarked;
