package org.jopt.core.jvm;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes that take the place of a few of Java's own, where the input lacks them. */
final class StandIns {
  static final String MACHINE = "jvm/Machine";
  static final String SUPPORT = "jvm/Support";
  static final String STRING = "java/lang/String";
  static final String THROWABLE = "java/lang/Throwable";

  private static final String ENUM = "java/lang/Enum";
  private static final String PRINT_STREAM = "java/io/PrintStream";
  private static final String PACKAGE = "org/jopt/core/jvm/standin/";
  private static final Map<String, String> WRITTEN =
      Map.of(
          "JavaObject",
          JavaClass.OBJECT,
          "JavaRecord",
          "java/lang/Record",
          "JavaEnum",
          ENUM,
          "JavaString",
          STRING,
          "JavaThrowable",
          THROWABLE,
          "JavaPrintStream",
          PRINT_STREAM,
          "Machine",
          MACHINE,
          "Support",
          SUPPORT,
          "Decimal",
          "jvm/Decimal");

  /**
   * For each class that a trap throws, the exception that Java throws there. A missing method has
   * none: it most likely lies outside the input, so no clause may catch that.
   */
  static final Map<String, String> TRAPS =
      new TreeMap<>(
          Map.of(
              "trap/zero",
              "ArithmeticException",
              "trap/bounds",
              "ArrayIndexOutOfBoundsException",
              "trap/null",
              "NullPointerException",
              "trap/cast",
              "ClassCastException",
              "trap/elemtype",
              "ArrayStoreException",
              "trap/length",
              "NegativeArraySizeException",
              "trap/method",
              "Object",
              "trap/memory",
              "OutOfMemoryError"));

  private static final List<String> CONSTRUCTORS =
      List.of(
          "()V",
          "(Ljava/lang/String;)V",
          "(Ljava/lang/Throwable;)V",
          "(Ljava/lang/String;Ljava/lang/Throwable;)V");

  private StandIns() {}

  static Optional<ClassNode> named(String name) {
    if (TRAPS.containsKey(name)) {
      ClassNode trap = empty(name, "java/lang/" + TRAPS.get(name));
      // The JVM's own message is not known, and null would be wrong.
      trap.visitMethod(
          Opcodes.ACC_PUBLIC | Opcodes.ACC_NATIVE,
          "getMessage",
          "()Ljava/lang/String;",
          null,
          null);
      return Optional.of(trap);
    }
    return WRITTEN.keySet().stream()
        .filter(file -> name.equals(WRITTEN.get(file)))
        .findFirst()
        .map(StandIns::read)
        .or(() -> exception(name));
  }

  static ClassNode empty(String name, String superName) {
    ClassNode type = new ClassNode();
    type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, superName, null);
    return type;
  }

  private static ClassNode read(String file) {
    Map<String, String> renames = new HashMap<>();
    WRITTEN.forEach((written, meant) -> renames.put(PACKAGE + written, meant));
    try (InputStream in =
        requireNonNull(StandIns.class.getResourceAsStream("/" + PACKAGE + file + ".class"))) {
      ClassNode type = new ClassNode();
      new ClassReader(in)
          .accept(
              new ClassRemapper(type, new SimpleRemapper(Opcodes.ASM9, renames)),
              ClassReader.SKIP_FRAMES);
      type.sourceFile = null;
      // An external ancestor says that the real class may implement more than the stand-in does.
      if (List.of(STRING, THROWABLE, ENUM).contains(type.name)) {
        type.interfaces.add("java/io/Serializable");
      } else if (type.name.equals(PRINT_STREAM)) {
        type.interfaces.add("java/io/Closeable");
      }
      type.methods.forEach(method -> method.access |= method.access == 0 ? Opcodes.ACC_PUBLIC : 0);
      inThisJvm(type.name).ifPresent(real -> addMissingMethods(type, real));
      return type;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** Without code, so that a call through an interface stops there and takes no other method. */
  private static void addMissingMethods(ClassNode type, Class<?> real) {
    Set<String> written = new HashSet<>();
    type.methods.forEach(method -> written.add(method.name + method.desc));
    Arrays.stream(real.getMethods())
        .filter(
            method ->
                !Modifier.isStatic(method.getModifiers())
                    && method.getDeclaringClass() != Object.class)
        .map(
            method ->
                new MethodNode(
                    Opcodes.ACC_PUBLIC | Opcodes.ACC_NATIVE,
                    method.getName(),
                    Type.getMethodDescriptor(method),
                    null,
                    null))
        .filter(
            method -> !Resolution.overridesRoot(method) && written.add(method.name + method.desc))
        .sorted(Comparator.comparing(method -> method.name + method.desc))
        .forEach(type.methods::add);
  }

  /** A standard exception that adds no state to its superclass, which this JVM is asked for. */
  private static Optional<ClassNode> exception(String name) {
    if (!name.matches("java/(lang|io|util)/\\w+(Exception|Error)|java/lang/(Exception|Error)")) {
      return Optional.empty();
    }
    return inThisJvm(name)
        .filter(Throwable.class::isAssignableFrom)
        .filter(
            real ->
                Arrays.stream(real.getDeclaredMethods())
                    .noneMatch(method -> method.getName().equals("getCause")))
        .map(
            real -> {
              ClassNode type = empty(name, Type.getInternalName(real.getSuperclass()));
              if (Arrays.stream(real.getDeclaredFields())
                      .allMatch(field -> Modifier.isStatic(field.getModifiers()))
                  || real == NullPointerException.class) {
                CONSTRUCTORS.forEach(descriptor -> addConstructor(type, descriptor));
              }
              return type;
            });
  }

  /** A class of Java's library, which is looked at but not initialized. */
  static Optional<Class<?>> inThisJvm(String name) {
    try {
      return name.startsWith("java/")
          ? Optional.of(Class.forName(name.replace('/', '.'), false, null))
          : Optional.empty();
    } catch (ClassNotFoundException unknown) {
      return Optional.empty();
    }
  }

  private static void addConstructor(ClassNode type, String descriptor) {
    MethodVisitor code =
        type.visitMethod(Opcodes.ACC_PUBLIC, JavaMethod.CONSTRUCTOR, descriptor, null, null);
    int slots = Type.getArgumentCount(descriptor) + 1;
    IntStream.range(0, slots).forEach(slot -> code.visitVarInsn(Opcodes.ALOAD, slot));
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, THROWABLE, JavaMethod.CONSTRUCTOR, descriptor, false);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(slots, slots);
  }
}
