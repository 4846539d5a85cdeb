/**
 * The little of Java's library that a self-contained program needs. These classes are never loaded:
 * the importer reads their class files like any other input. JavaThrowable stands in for
 * java.lang.Throwable, and so on.
 */
@NullMarked
package org.jopt.core.jvm.standin;

import org.jspecify.annotations.NullMarked;
