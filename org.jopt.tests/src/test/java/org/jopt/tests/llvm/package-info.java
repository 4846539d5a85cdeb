/** Tests of the importer of LLVM IR. */
@NullMarked
package org.jopt.tests.llvm;

import org.jspecify.annotations.NullMarked;
