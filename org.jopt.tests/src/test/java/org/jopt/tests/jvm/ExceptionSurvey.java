package org.jopt.tests.jvm;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program that calls the constructors of all of this JVM's exceptions that have no state. */
final class ExceptionSurvey {
  private static final Map<Class<?>, String> ARGUMENTS =
      Map.of(
          String.class, "text",
          Throwable.class, "(Throwable) cause",
          IOException.class, "cause",
          Object.class, "(Object) cause",
          int.class, "-7",
          long.class, "1L << 40",
          char.class, "'c'",
          boolean.class, "true");

  private ExceptionSurvey() {}

  static String program() throws IOException {
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    StringBuilder calls = new StringBuilder();
    for (String folder : List.of("java/lang", "java/io", "java/util")) {
      try (Stream<Path> files = Files.list(base.resolve(folder))) {
        files
            .map(file -> base.relativize(file).toString().replace('/', '.').replace(".class", ""))
            .filter(name -> name.matches("[\\w.]*(Exception|Error|Throwable)"))
            .map(name -> Objects.requireNonNull(Class.forName(Object.class.getModule(), name)))
            .filter(ExceptionSurvey::isStoodIn)
            .flatMap(type -> Arrays.stream(type.getConstructors()))
            .filter(each -> ARGUMENTS.keySet().containsAll(List.of(each.getParameterTypes())))
            .map(ExceptionSurvey::call)
            .sorted()
            .forEach(calls::append);
      }
    }
    return """
        public class Survey {
          static void show(Throwable made, Throwable cause) {
            System.out.println(made.getMessage());
            System.out.println(made);
            System.out.println(made.getCause() == cause);
            try {
              made.initCause(cause);
            } catch (IllegalStateException hasCause) {
              System.out.println(hasCause.getMessage());
            }
          }

          static void all(String text, java.io.IOException cause) {
        %s  }

          public static void main(String[] args) {
            all("text", new java.io.IOException("cause"));
            all(null, null);
          }
        }
        """
        .formatted(calls);
  }

  private static boolean isStoodIn(Class<?> type) {
    return (type.getModifiers() & (Modifier.PUBLIC | Modifier.ABSTRACT)) == Modifier.PUBLIC
        && (type == Throwable.class
            || type == NullPointerException.class
            || Arrays.stream(type.getDeclaredFields())
                .allMatch(field -> Modifier.isStatic(field.getModifiers())));
  }

  private static String call(Constructor<?> constructor) {
    String call =
        Arrays.stream(constructor.getParameterTypes())
            .map(ARGUMENTS::get)
            .collect(
                Collectors.joining(", ", "show(new " + constructor.getName() + "(", "), cause);"));
    // This one refuses a null cause.
    return (call.contains("UncheckedIO") ? "    if (cause != null) " : "    ") + call + "\n";
  }
}
