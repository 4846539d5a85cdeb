/** The server's process and protocol. Nothing here makes its caller wait. */
@NullMarked
package org.jopt.ir.ui.server;

import org.jspecify.annotations.NullMarked;
