/** What only the ready-made workbench has. An Eclipse that installs the plug-in does not get it. */
@NullMarked
package org.jopt.ir.workbench;

import org.jspecify.annotations.NullMarked;
