package org.jopt.core.jvm;

import static java.util.Map.entry;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes the methods that the stand-ins for exceptions all have in the same form. */
final class StandardExceptions {
  /**
   * For each class that a trap throws, the exception that Java throws there. A missing method has
   * none: it most likely lies outside the input, so no clause may catch that.
   */
  static final Map<String, String> TRAPS =
      new TreeMap<>(
          Map.ofEntries(
              entry("trap/zero", "ArithmeticException"),
              entry("trap/bounds", "ArrayIndexOutOfBoundsException"),
              entry("trap/null", "NullPointerException"),
              entry("trap/cast", "ClassCastException"),
              entry("trap/elemtype", "ArrayStoreException"),
              entry("trap/length", "NegativeArraySizeException"),
              entry("trap/method", "Object"),
              entry("trap/memory", "OutOfMemoryError")));

  /** Gives {@code toString} the name of an exception's class. */
  static final Naming.Slot CLASS_NAME = new Naming.Slot("class", "()Ljava/lang/String;", "*");

  private static final Pattern NAME =
      Pattern.compile("java\\.(lang|io|util)\\.\\w*(Exception|Error)");

  private static final List<String> CONSTRUCTORS =
      List.of(
          "()V",
          "(Ljava/lang/String;)V",
          "(Ljava/lang/Throwable;)V",
          "(Ljava/lang/String;Ljava/lang/Throwable;)V",
          "(Ljava/lang/String;Ljava/lang/Throwable;ZZ)V");

  private StandardExceptions() {}

  static boolean has(Class<?> real) {
    return Throwable.class.isAssignableFrom(real) && NAME.matcher(real.getName()).matches();
  }

  /** This one's fields and methods serve only the messages that the JVM writes. */
  static boolean actsAsItsSuperclass(Class<?> real) {
    return real == NullPointerException.class;
  }

  /** None for an exception with state of its own, which its constructors would have to set. */
  static List<MethodNode> constructors(Class<?> real) {
    boolean isStateless =
        Arrays.stream(real.getDeclaredFields())
            .allMatch(field -> Modifier.isStatic(field.getModifiers()));
    return isStateless || actsAsItsSuperclass(real)
        ? CONSTRUCTORS.stream().map(StandardExceptions::constructor).toList()
        : List.of();
  }

  private static MethodNode constructor(String descriptor) {
    MethodNode method =
        new MethodNode(Opcodes.ACC_PUBLIC, JavaMethod.CONSTRUCTOR, descriptor, null, null);
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, descriptor);
    code.loadThis();
    code.loadArgs();
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, StandIns.THROWABLE, method.name, descriptor, false);
    code.returnValue();
    int slots = code.getArgumentTypes().length + 1;
    method.visitMaxs(slots, slots);
    return method;
  }

  /** Adds the method for {@link #CLASS_NAME} to an exception that lacks it, and gives that. */
  static Optional<JavaMethod> addClassName(World world, JavaClass type) {
    if (type.isExternal()
        || TRAPS.containsKey(type.internalName())
        || type.method(CLASS_NAME.name(), CLASS_NAME.descriptor()).isPresent()
        || !world.chain(type).contains(world.named(StandIns.THROWABLE))) {
      return Optional.empty();
    }
    MethodNode method =
        new MethodNode(Opcodes.ACC_PUBLIC, CLASS_NAME.name(), CLASS_NAME.descriptor(), null, null);
    method.visitLdcInsn(type.internalName().replace('/', '.'));
    method.visitInsn(Opcodes.ARETURN);
    method.visitMaxs(1, 1);
    return Optional.of(type.add(method));
  }
}
