/**
 * Tests that run in a workbench, off its UI thread, and work it through keys, menus and widgets.
 */
@NullMarked
package org.jopt.ir.ui.inside;

import org.jspecify.annotations.NullMarked;
