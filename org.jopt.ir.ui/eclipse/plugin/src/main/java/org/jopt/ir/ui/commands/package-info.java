/** What menus, keys and lenses do. */
@NullMarked
package org.jopt.ir.ui.commands;

import org.jspecify.annotations.NullMarked;
