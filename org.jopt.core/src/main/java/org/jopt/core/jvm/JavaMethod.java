package org.jopt.core.jvm;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** A method, with the class that declares it. */
record JavaMethod(JavaClass owner, MethodNode node) {
  static final String CONSTRUCTOR = "<init>";
  static final String INITIALIZER = "<clinit>";

  boolean has(int access) {
    return (node.access & access) != 0;
  }

  boolean isStatic() {
    return has(Opcodes.ACC_STATIC);
  }

  boolean hasCode() {
    return node.instructions.size() > 0;
  }

  /** Whether it takes part in dispatch. */
  boolean isVirtual() {
    return !has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE) && !node.name.startsWith("<");
  }

  boolean isPackagePrivate() {
    return !has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE);
  }

  /** Two of Java's keywords name what has no name in the source. */
  String plainName() {
    return node.name.equals(CONSTRUCTOR)
        ? "new"
        : node.name.equals(INITIALIZER) ? "static" : node.name;
  }

  @Override
  public String toString() {
    return owner.name() + "." + plainName();
  }
}
