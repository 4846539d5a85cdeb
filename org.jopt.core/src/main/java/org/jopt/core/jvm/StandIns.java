package org.jopt.core.jvm;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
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
  static final String PRINT_STREAM = "java/io/PrintStream";
  static final String IO = "java/lang/IO";

  private static final String PACKAGE = "org/jopt/core/jvm/standin/";
  private static final String EXCEPTIONS = "JavaExceptions$";

  /** The file of each class that is written in Java. */
  private static final Map<String, String> WRITTEN =
      Map.ofEntries(
          entry(JavaClass.OBJECT, "JavaObject"),
          entry("java/lang/Record", "JavaRecord"),
          entry("java/lang/Enum", "JavaEnum"),
          entry(STRING, "JavaString"),
          entry(THROWABLE, "JavaThrowable"),
          entry(PRINT_STREAM, "JavaPrintStream"),
          entry(IO, "JavaIo"),
          entry(MACHINE, "Machine"),
          entry(SUPPORT, "Support"),
          entry("jvm/Decimal", "Decimal"),
          exception("AssertionError"),
          exception("ExceptionInInitializerError"),
          exception("ClassNotFoundException"),
          exception("IndexOutOfBoundsException"),
          exception("ArrayIndexOutOfBoundsException"),
          exception("StringIndexOutOfBoundsException"),
          entry("java/io/UncheckedIOException", EXCEPTIONS + "JavaUncheckedIoException"));

  /** No class with an extern superclass can have instances, and System.out must be one. */
  private static final Set<String> ABOVE_PRINT_STREAM =
      Set.of("java/io/FilterOutputStream", "java/io/OutputStream");

  private StandIns() {}

  private static Map.Entry<String, String> exception(String simpleName) {
    return entry("java/lang/" + simpleName, EXCEPTIONS + "Java" + simpleName);
  }

  static Optional<ClassNode> named(String name) {
    String thrown = StandardExceptions.TRAPS.get(name);
    if (thrown != null) {
      return Optional.of(trap(name, thrown));
    }
    Optional<Class<?>> real = Library.find(name);
    Optional<ClassNode> standIn =
        Optional.ofNullable(WRITTEN.get(name))
            .map(file -> read(file, name))
            .or(
                () ->
                    real.filter(
                            found ->
                                ABOVE_PRINT_STREAM.contains(name) || StandardExceptions.has(found))
                        .map(Library::outline));
    standIn.ifPresent(type -> real.ifPresent(found -> complete(type, found)));
    return standIn;
  }

  private static ClassNode trap(String name, String thrown) {
    ClassNode trap = empty(name, "java/lang/" + thrown);
    if (!trap.superName.equals(JavaClass.OBJECT)) {
      String file = EXCEPTIONS + (name.equals("trap/zero") ? "ZeroDivisor" : "FailedCheck");
      read(file, name).methods.stream()
          .filter(method -> !method.name.equals(JavaMethod.CONSTRUCTOR))
          .forEach(trap.methods::add);
    }
    return trap;
  }

  static ClassNode empty(String name, String superName) {
    ClassNode type = new ClassNode();
    type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, superName, null);
    return type;
  }

  private static ClassNode read(String file, String name) {
    Map<String, String> renames = new HashMap<>();
    WRITTEN.forEach((meant, written) -> renames.put(PACKAGE + written, meant));
    renames.put(PACKAGE + file, name);
    renames.put(
        PACKAGE + "JavaThrowable.className" + StandardExceptions.CLASS_NAME.descriptor(),
        StandardExceptions.CLASS_NAME.name());
    try (InputStream in =
        requireNonNull(StandIns.class.getResourceAsStream("/" + PACKAGE + file + ".class"))) {
      ClassNode type = new ClassNode();
      new ClassReader(in)
          .accept(
              new ClassRemapper(type, new SimpleRemapper(Opcodes.ASM9, renames)),
              ClassReader.SKIP_FRAMES);
      type.sourceFile = null;
      type.methods.forEach(method -> method.access |= method.access == 0 ? Opcodes.ACC_PUBLIC : 0);
      return type;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** The missing methods have no code, so that a call stops there and takes no other method. */
  private static void complete(ClassNode type, Class<?> real) {
    if (real == Object.class) {
      return;
    }
    Library.copySupertypes(real, type);
    if (StandardExceptions.has(real)) {
      StandardExceptions.constructors(real).forEach(method -> addIfMissing(type, method));
    }
    if (!StandardExceptions.actsAsItsSuperclass(real)) {
      Library.virtualMethods(real).forEach(method -> addIfMissing(type, method));
    }
  }

  private static void addIfMissing(ClassNode type, MethodNode method) {
    if (type.methods.stream()
        .noneMatch(known -> known.name.equals(method.name) && known.desc.equals(method.desc))) {
      type.methods.add(method);
    }
  }
}
