package org.jopt.core.symbols;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.ConstantSymbol;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Opcode;

/**
 * A function can be called only if a chain of mentions leads to it from {@code @main}, from an
 * initializer, from a class, whose methods any object brings along, or from another file.
 */
final class Reachability {
  private final Map<String, Summary> byName = new HashMap<>();
  private final Set<String> handedOut = new HashSet<>();
  private final Set<String> beforeMain;
  private final Set<String> ever;

  Reachability(List<Summary> summaries, boolean isWhole) {
    List<String> methods = new ArrayList<>();
    List<String> roots = new ArrayList<>();
    for (Summary summary : summaries) {
      Declaration declaration = summary.declaration();
      handedOut.addAll(summary.handedOut());
      if (declaration instanceof ClassDeclaration) {
        methods.addAll(summary.mentioned());
        continue;
      }
      byName.putIfAbsent(declaration.name(), summary);
      if (declaration instanceof ConstantSymbol constant
          && constant.definition().opcode() == Opcode.INITIALIZED) {
        roots.addAll(summary.mentioned());
      }
      // Another file's initializers may run before this one's, but they do not call main.
      if (!isWhole && !declaration.isPrivate() && !declaration.name().equals("main")) {
        roots.add(declaration.name());
        handedOut.add(declaration.name());
      }
    }
    beforeMain = from(roots, methods);
    roots.add("main");
    handedOut.add("main");
    ever = from(roots, methods);
  }

  private Set<String> from(Collection<String> roots, Collection<String> methods) {
    Deque<String> pending = new ArrayDeque<>(roots);
    if (!roots.isEmpty()) {
      pending.addAll(methods);
    }
    Set<String> reached = new HashSet<>();
    while (!pending.isEmpty()) {
      Summary summary = byName.get(pending.pop());
      if (summary != null && reached.add(summary.declaration().name())) {
        pending.addAll(summary.mentioned());
      }
    }
    return reached;
  }

  Reach of(String function) {
    return new Reach(
        ever.contains(function), beforeMain.contains(function), !handedOut.contains(function));
  }
}
