package org.jopt.tests.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A random hierarchy of interfaces and classes, with redeclared fields and overridden methods. */
final class ClassTree {
  /** It extends {@code C0}, and has an i64 field {@code id}. */
  static final String KNOWN = "C1";

  /** What a class or interface declares or inherits. The maps give each name its type. */
  record Shape(
      Set<String> ancestors,
      Map<String, String> fields,
      Map<String, String> statics,
      Set<String> methods) {
    Shape() {
      this(new TreeSet<>(Set.of("Object")), new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
    }

    void inherit(Shape parent) {
      ancestors.addAll(parent.ancestors);
      fields.putAll(parent.fields);
      statics.putAll(parent.statics);
      methods.addAll(parent.methods);
    }
  }

  private final Dice dice;
  private final Style style;
  private final Map<String, Shape> shapes = new TreeMap<>(Map.of("Object", new Shape()));
  private final List<String> classes = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder();
  private final StringBuilder bodies = new StringBuilder();

  ClassTree(Dice dice, Style style) {
    this.dice = dice;
    this.style = style;
    int interfaces = dice.below(style.crowded ? 5 : 2);
    for (int i = 0; i < interfaces; i++) {
      declare("I" + i, null, someInterfaces(i), false);
    }
    int count = 2 + dice.below(style.crowded ? 6 : 3);
    for (int i = 0; i < count; i++) {
      String parent = i == 0 || (i > 1 && dice.oneIn(5)) ? "Object" : dice.of(classes);
      declare("C" + i, parent, someInterfaces(interfaces), i == count - 1 && dice.oneIn(2));
      classes.add("C" + i);
    }
  }

  String text() {
    return declarations.toString() + bodies;
  }

  Shape shape(String name) {
    return Objects.requireNonNull(shapes.get(name));
  }

  /** The classes whose instances are of this type. */
  List<String> classesOf(String name) {
    return classes.stream().filter(each -> shape(each).ancestors().contains(name)).toList();
  }

  /** A class, an interface or the root. */
  String anyName() {
    return dice.of(shapes.keySet());
  }

  private List<String> someInterfaces(int count) {
    return IntStream.range(0, count).filter(i -> dice.oneIn(3)).mapToObj(i -> "I" + i).toList();
  }

  private void declare(
      String name, @Nullable String superclass, List<String> interfaces, boolean isFinal) {
    Shape shape = new Shape();
    shape.ancestors().add(name);
    interfaces.forEach(parent -> shape.inherit(shape(parent)));
    if (superclass == null) {
      declarations.append("interface " + name + clause(" extends ", interfaces) + " {\n");
    } else {
      shape.inherit(shape(superclass));
      declarations.append((isFinal ? "final class " : "class ") + name + " extends " + superclass);
      declarations.append(clause(" implements ", interfaces) + " {\n");
      if (name.equals(KNOWN)) {
        declareField("id", "i64", "", shape.fields());
      }
      declareFields("f", "", shape.fields());
      declareFields("s", "static ", shape.statics());
    }
    for (int i = 0; i < (style.crowded ? 4 : 1); i++) {
      if (dice.oneIn(3)) {
        shape.methods().add("m" + i);
        declareMethod(name, "m" + i, shape.fields().containsKey("id"));
      }
    }
    declarations.append("}\n");
    shapes.put(name, shape);
  }

  private static String clause(String keyword, List<String> names) {
    return names.isEmpty() ? "" : keyword + String.join(", ", names);
  }

  private void declareFields(String prefix, String modifier, Map<String, String> visible) {
    for (int i = 0; i < (style.crowded ? 4 : 2); i++) {
      if (dice.oneIn(modifier.isEmpty() ? 2 : 4)) {
        String type =
            dice.oneIn(3) ? dice.word("Object ~Object C0 C1") : dice.of(style.scalars).toString();
        declareField(prefix + i, type, modifier, visible);
      }
    }
  }

  private void declareField(
      String name, String type, String modifier, Map<String, String> visible) {
    visible.put(name, type);
    declarations.append("  " + modifier + name + ": " + type + "\n");
  }

  /** A missing body ends the run that calls it, so there are few. */
  private void declareMethod(String owner, String name, boolean hasId) {
    declarations.append("  method " + name + "(i64) -> i64");
    if (!dice.oneIn(30)) {
      declarations.append(" = @" + owner + "." + name);
      bodies.append(
          """
          func @%s.%s(%%this: %1$s!, %%x: i64) -> i64 {
          ^entry:
          %s  %%y = xor i64 %%x, %d
            return %%y
          }
          """
              .formatted(
                  owner,
                  name,
                  hasId ? "  %safe = tau.safe\n  setfield %this, C1.id, %x, %safe\n" : "",
                  dice.bits()));
    }
    declarations.append("\n");
  }
}
