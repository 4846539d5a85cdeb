package org.jopt.core.jvm;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the bytes of one class file. */
final class ClassParser {
  private static final int MAGIC = 0xCAFEBABE;
  private static final String TYPE = "\\[*+(?:[BCDFIJSZ]|L[^;\\[]++;)";
  private static final Pattern METHOD =
      Pattern.compile("\\((?:" + TYPE + ")*+\\)(?:V|" + TYPE + ")");

  private ClassParser() {}

  /** Throws unless the names and types that declare the class can be read. */
  private static void requireWellFormed(ClassNode type) {
    boolean sound =
        !type.name.isEmpty()
            && type.interfaces.stream().noneMatch(String::isEmpty)
            && type.fields.stream()
                .allMatch(field -> !field.name.isEmpty() && field.desc.matches(TYPE))
            && type.methods.stream()
                .allMatch(
                    method -> !method.name.isEmpty() && METHOD.matcher(method.desc).matches());
    if (!sound) {
      throw new IllegalArgumentException();
    }
  }

  /** The JVM gives a static its constant value first. Reads of a final one get that directly. */
  private static void initialize(ClassNode type, FieldNode field) {
    if (field.value == null
        || (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)) != Opcodes.ACC_STATIC) {
      return;
    }
    if (type.methods.stream().noneMatch(method -> method.name.equals(JavaMethod.INITIALIZER))) {
      type.visitMethod(Opcodes.ACC_STATIC, JavaMethod.INITIALIZER, "()V", null, null)
          .visitInsn(Opcodes.RETURN);
    }
    for (MethodNode method : type.methods) {
      if (method.name.equals(JavaMethod.INITIALIZER)) {
        method.instructions.insert(
            new FieldInsnNode(Opcodes.PUTSTATIC, type.name, field.name, field.desc));
        method.instructions.insert(new LdcInsnNode(field.value));
        method.maxStack = Math.max(method.maxStack, 2);
      }
    }
  }

  static ClassNode parse(byte[] bytes, String name) {
    if (bytes.length < Long.BYTES || ByteBuffer.wrap(bytes).getInt() != MAGIC) {
      throw new InputException(Origin.NONE, name + " is not a class file");
    }
    ClassNode type =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String generic, String[] exceptions) {
            MethodVisitor node = super.visitMethod(access, method, descriptor, generic, exceptions);
            boolean mayHaveSubroutines = (version & 0xFFFF) < Opcodes.V1_7;
            return mayHaveSubroutines
                ? new JSRInlinerAdapter(node, access, method, descriptor, generic, exceptions)
                : node;
          }
        };
    try {
      new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
      requireWellFormed(type);
      type.fields.forEach(field -> initialize(type, field));
      return type;
    } catch (RuntimeException malformed) {
      // ASM checks nothing, and fails wherever the bytes lead it.
      String message = Objects.toString(malformed.getMessage(), "");
      throw new InputException(
          Origin.NONE,
          name
              + (message.startsWith("Unsupported class file")
                  ? " is for a newer Java than jopt knows; compile it with --release 25"
                  : " is a damaged class file"));
    }
  }
}
