package org.jopt.core.jvm;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Tells from their uses which types are interfaces, since a name does not say. */
final class Interfaces {
  private final Set<String> interfaces = new HashSet<>();
  private final Set<String> classes = new HashSet<>();
  private final Set<String> tested = new HashSet<>();

  private Interfaces() {}

  /**
   * A type that is only tested for counts as one. The test then stops where it has no answer,
   * whereas for an extern class it would say no.
   */
  static Set<String> among(Collection<ClassNode> input) {
    Interfaces uses = new Interfaces();
    input.forEach(uses::note);
    uses.tested.removeAll(uses.classes);
    uses.interfaces.addAll(uses.tested);
    return uses.interfaces;
  }

  private void note(ClassNode type) {
    interfaces.addAll(type.interfaces);
    classes.add(type.superName);
    for (MethodNode method : type.methods) {
      method.tryCatchBlocks.forEach(clause -> classes.add(clause.type));
      method.instructions.forEach(this::note);
    }
  }

  private void note(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      (call.itf ? interfaces : classes).add(call.owner);
    } else if (instruction instanceof FieldInsnNode access
        && access.getOpcode() >= Opcodes.GETFIELD) {
      classes.add(access.owner);
    } else if (instruction instanceof TypeInsnNode typed && typed.desc != null) {
      (typed.getOpcode() == Opcodes.NEW ? classes : tested).add(elementName(typed.desc));
    }
  }

  private static String elementName(String name) {
    return name.startsWith("[") ? name.replaceAll("^\\[+L|;$", "") : name;
  }
}
