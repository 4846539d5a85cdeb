package org.jopt.core.jvm;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * How a program starts, as section 12.1.4 of the Java 25 language specification says.
 *
 * @param launched the class that {@code java} would be given, which may only inherit the method
 */
record Launch(JavaClass launched, JavaMethod main) {
  private static final String WITH_ARGUMENTS = "([Ljava/lang/String;)V";
  private static final String WITHOUT_ARGUMENTS = "()V";

  /** Nothing if {@code java} would refuse the class. */
  static Optional<Launch> of(World world, JavaClass type) {
    return Stream.of(WITH_ARGUMENTS, WITHOUT_ARGUMENTS)
        .flatMap(descriptor -> mainOf(world, type, descriptor).stream())
        .findFirst()
        .map(main -> new Launch(type, main))
        .filter(launch -> launch.main.isStatic() || launch.constructor().isPresent());
  }

  private static Optional<JavaMethod> mainOf(World world, JavaClass type, String descriptor) {
    return world.chain(type).stream()
        .flatMap(each -> each.method("main", descriptor).stream())
        .findFirst()
        .or(() -> new Resolution(world).inInterfaces(type, "main", descriptor))
        .filter(main -> !main.has(Opcodes.ACC_PRIVATE));
  }

  /** The one launch that the classes leave no doubt about. */
  static Optional<Launch> among(
      World world, Collection<JavaClass> types, Predicate<JavaMethod> picked) {
    List<Launch> launches =
        types.stream()
            .flatMap(type -> of(world, type).stream())
            .filter(launch -> picked.test(launch.main))
            .toList();
    // A program with the traditional main may have other methods of that name.
    launches = prefer(launches, launch -> launch.isTraditional() && launch.isDeclared());
    if (launches.stream().noneMatch(Launch::isTraditional)) {
      launches = prefer(launches, Launch::isTopLevel);
    }
    if (launches.stream().map(Launch::main).distinct().count() == 1) {
      launches = prefer(launches, launch -> launch.launched.has(Opcodes.ACC_PUBLIC));
      launches = prefer(launches, Launch::isDeclared);
    }
    return launches.size() == 1 ? Optional.of(launches.get(0)) : Optional.empty();
  }

  private static List<Launch> prefer(List<Launch> launches, Predicate<Launch> better) {
    List<Launch> preferred = launches.stream().filter(better).toList();
    return preferred.isEmpty() ? launches : preferred;
  }

  /** The one that makes the object for an instance main. */
  Optional<JavaMethod> constructor() {
    return launched
        .method(JavaMethod.CONSTRUCTOR, WITHOUT_ARGUMENTS)
        .filter(found -> !found.has(Opcodes.ACC_PRIVATE) && !launched.has(Opcodes.ACC_ABSTRACT));
  }

  boolean takesArguments() {
    return main.node().desc.equals(WITH_ARGUMENTS);
  }

  private boolean isTraditional() {
    return main.isStatic() && takesArguments();
  }

  private boolean isDeclared() {
    return main.owner() == launched;
  }

  private boolean isTopLevel() {
    return launched.node().innerClasses.stream()
        .noneMatch(inner -> launched.internalName().equals(inner.name));
  }
}
