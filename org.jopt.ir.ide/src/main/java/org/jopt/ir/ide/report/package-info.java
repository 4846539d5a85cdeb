/** What jopt's own requests answer, as records that are their JSON. See docs/protocol.md. */
@NullMarked
package org.jopt.ir.ide.report;

import org.jspecify.annotations.NullMarked;
