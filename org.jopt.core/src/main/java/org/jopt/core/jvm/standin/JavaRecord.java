package org.jopt.core.jvm.standin;

abstract class JavaRecord {}
