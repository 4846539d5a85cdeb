/**
 * What every part of the plug-in needs: the UI thread, colours, settings, and positions in text.
 */
@NullMarked
package org.jopt.ir.ui.support;

import org.jspecify.annotations.NullMarked;
