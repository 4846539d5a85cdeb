package org.jopt.ir.ide.view;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jopt.core.ir.Function;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Excerpt;
import org.jopt.ir.document.Document;
import org.jopt.ir.document.Unit;
import org.jopt.ir.names.Mention;
import org.jopt.ir.names.Roles;

/** A version of a document, with what has been worked out about its functions so far. */
public final class DocumentView {
  private final Document document;
  private final Map<Unit, Facts> facts = new IdentityHashMap<>();

  public DocumentView(Document document) {
    this.document = document;
  }

  /** The view of the next version, which keeps the facts of every function that is unaffected. */
  public DocumentView withLines(List<String> lines) {
    DocumentView next = new DocumentView(document.withLines(lines));
    for (Unit unit : next.document.units()) {
      Facts known = facts.get(unit);
      if (known != null && known.dependencies().holdIn(next.document.symbols())) {
        next.facts.put(unit, known);
      }
    }
    return next;
  }

  public Document document() {
    return document;
  }

  /** The functions that have a line in this range, both ends included. */
  public List<FunctionView> functions(int firstLine, int lastLine) {
    List<FunctionView> views = new ArrayList<>();
    for (Unit unit :
        document.units().subList(indexAt(firstLine), indexAt(Math.max(firstLine, lastLine)) + 1)) {
      int start = document.source().firstLine(unit.excerpt());
      if (start <= lastLine
          && start + unit.excerpt().lines().size() > firstLine
          && unit.declaration() instanceof Function function
          && !function.blocks().isEmpty()) {
        boolean sound = !Diagnostic.anyError(unit.diagnostics());
        views.add(
            new FunctionView(
                document, unit, facts.computeIfAbsent(unit, key -> new Facts(function, sound))));
      }
    }
    return views;
  }

  public Optional<FunctionView> functionAt(int line) {
    return functions(line, line).stream().findFirst();
  }

  /** The function at the line, else the next one, else the last. */
  public Optional<FunctionView> functionNear(int line) {
    return functionAt(line)
        .or(() -> functions(line, Integer.MAX_VALUE).stream().findFirst())
        .or(() -> functions().stream().reduce((earlier, later) -> later));
  }

  /** The last one for a line past the end. */
  public Unit unitAt(int line) {
    return document.units().get(indexAt(line));
  }

  private int indexAt(int line) {
    List<Unit> units = document.units();
    int low = 0;
    for (int high = units.size() - 1; low < high; ) {
      int middle = (low + high + 1) / 2;
      if (document.source().firstLine(units.get(middle).excerpt()) <= line) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** The word at a position, or else the one that ends there. */
  public Optional<Mention> wordAt(int line, int column) {
    Excerpt excerpt = unitAt(line).excerpt();
    int index = line - document.source().firstLine(excerpt);
    return index < excerpt.lines().size() ? new Roles(excerpt).at(index, column) : Optional.empty();
  }

  /** The size of the functions in which nobody has looked for something to hoist yet. */
  public int unsurveyedLines() {
    return document.units().stream()
        .filter(unit -> !facts.containsKey(unit) || !facts.get(unit).isSurveyed())
        .filter(
            unit ->
                unit.declaration() instanceof Function && !Diagnostic.anyError(unit.diagnostics()))
        .mapToInt(unit -> unit.excerpt().lines().size())
        .sum();
  }

  /** Whether the whole file can be turned into assembly. */
  public boolean canLower() {
    return !Diagnostic.anyError(document.diagnostics());
  }

  public List<FunctionView> functions() {
    return functions(0, Integer.MAX_VALUE);
  }
}
