/** What {@code org.jopt.tests/benchmark} runs: jopt beside its peers, on the same work. */
@NullMarked
package org.jopt.tests.benchmarks;

import org.jspecify.annotations.NullMarked;
