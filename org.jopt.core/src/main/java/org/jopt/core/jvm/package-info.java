/**
 * Imports class files as a JIT's front end would, with every check explicit and a claim wherever it
 * relies on the bytecode verifier.
 */
@NullMarked
package org.jopt.core.jvm;

import org.jspecify.annotations.NullMarked;
