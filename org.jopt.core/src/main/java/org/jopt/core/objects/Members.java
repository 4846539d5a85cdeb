package org.jopt.core.objects;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.symbols.Hierarchy;
import org.jopt.core.symbols.Symbols;
import org.jspecify.annotations.Nullable;

/** Finds the field that a name means, and the body that a virtual call runs, in verified code. */
public final class Members {
  private final Symbols symbols;
  private final Hierarchy hierarchy;

  public Members(Symbols symbols) {
    this.symbols = symbols;
    this.hierarchy = new Hierarchy(symbols);
  }

  /** The nearest declaration from the named class, which also gives the access its type. */
  public DeclaredField field(Operand.Member name) {
    for (ClassDeclaration owner : ancestors(name.owner())) {
      for (ClassDeclaration.Member member : owner.members()) {
        if (member instanceof ClassDeclaration.Field field && field.name().equals(name.name())) {
          return new DeclaredField(owner, field);
        }
      }
    }
    throw new IllegalArgumentException("there is no field " + name);
  }

  public MethodKey key(Operand.Member name) {
    return MethodKey.of(hierarchy.find(name, ClassDeclaration.Method.class).orElseThrow());
  }

  /** The keys of all methods that the class declares or inherits. */
  public List<MethodKey> methodKeys(String className) {
    return hierarchy
        .members(className)
        .filter(ClassDeclaration.Method.class::isInstance)
        .map(method -> MethodKey.of((ClassDeclaration.Method) method))
        .distinct()
        .toList();
  }

  /**
   * What an instance of the class runs, or null if it has no body. The nearest declaration among
   * its superclasses decides; without one, the first default that no other interface overrides.
   */
  public @Nullable SymbolRef body(String className, MethodKey key) {
    for (ClassDeclaration type : superclasses(className)) {
      ClassDeclaration.Method method = declared(type, key);
      if (method != null) {
        return method.body();
      }
    }
    List<ClassDeclaration> declaring =
        ancestors(className).stream().filter(type -> declared(type, key) != null).toList();
    Set<String> overridden = new HashSet<>();
    for (ClassDeclaration type : declaring) {
      type.interfaces().forEach(parent -> overridden.addAll(hierarchy.ancestors(parent)));
    }
    for (ClassDeclaration type : declaring) {
      SymbolRef body = requireNonNull(declared(type, key)).body();
      if (body != null && !overridden.contains(type.name())) {
        return body;
      }
    }
    return null;
  }

  /** The declarations of the class and of all that it inherits from, nearest first. */
  public List<ClassDeclaration> ancestors(String className) {
    return hierarchy.ancestors(className).stream()
        .map(symbols::classNamed)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The declarations of the class and its superclasses, nearest first. */
  List<ClassDeclaration> superclasses(String className) {
    List<ClassDeclaration> chain = new ArrayList<>();
    // The editor lowers a sound function even while classes elsewhere inherit in a cycle.
    Set<String> seen = new HashSet<>();
    ClassDeclaration type = symbols.classNamed(className);
    while (type != null && seen.add(type.name())) {
      chain.add(type);
      type = symbols.classNamed(type.superclass());
    }
    return chain;
  }

  private static ClassDeclaration.@Nullable Method declared(ClassDeclaration type, MethodKey key) {
    for (ClassDeclaration.Member member : type.members()) {
      if (member instanceof ClassDeclaration.Method method && MethodKey.of(method).equals(key)) {
        return method;
      }
    }
    return null;
  }
}
