package org.jopt.ir.ide.view;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

  /**
   * Shared by all versions. The facts of units that are gone go too, and any if memory is short.
   */
  private final Map<Unit, SoftReference<Facts>> kept;

  public DocumentView(Document document) {
    this(document, new HashMap<>());
  }

  private DocumentView(Document document, Map<Unit, SoftReference<Facts>> kept) {
    this.document = document;
    this.kept = kept;
  }

  /** The view of the next version, which keeps the facts of every function that is unaffected. */
  public DocumentView withLines(List<String> lines) {
    Document next = document.withLines(lines);
    if (kept.size() > next.units().size()) {
      kept.keySet().retainAll(new HashSet<>(next.units()));
    }
    return new DocumentView(next, kept);
  }

  private Facts facts(Unit unit, Function function) {
    SoftReference<Facts> known = kept.get(unit);
    Facts facts = known == null ? null : known.get();
    if (facts == null || !facts.dependencies().holdIn(document.symbols())) {
      facts = new Facts(function, !Diagnostic.anyError(unit.diagnostics()));
      kept.put(unit, new SoftReference<>(facts));
    }
    return facts;
  }

  public Document document() {
    return document;
  }

  /** The functions that have a line in this range, both ends included. */
  public List<FunctionView> functions(int firstLine, int lastLine) {
    List<FunctionView> views = new ArrayList<>();
    for (Unit unit :
        document
            .units()
            .subList(
                document.indexAt(firstLine), document.indexAt(Math.max(firstLine, lastLine)) + 1)) {
      int start = document.source().firstLine(unit.excerpt());
      if (start <= lastLine
          && start + unit.excerpt().lines().size() > firstLine
          && unit.declaration() instanceof Function function
          && !function.blocks().isEmpty()) {
        views.add(new FunctionView(document, unit, facts(unit, function)));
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

  /**
   * The function of this name, which is spelt with its sigil.
   *
   * @throws Refusal unless there is exactly one
   */
  public FunctionView functionNamed(String name) {
    List<FunctionView> named =
        document.units().stream()
            .filter(unit -> unit.declaration() instanceof Function f && f.toString().equals(name))
            .flatMap(unit -> functionAt(document.source().firstLine(unit.excerpt())).stream())
            .toList();
    if (named.size() != 1) {
      String count = named.isEmpty() ? "no" : "more than one";
      throw new Refusal("the file now has " + count + " function " + name);
    }
    return named.get(0);
  }

  /** The last one for a line past the end. */
  public Unit unitAt(int line) {
    return document.units().get(document.indexAt(line));
  }

  /** The word at a position, or else the one that ends there. */
  public Optional<Mention> wordAt(int line, int column) {
    Excerpt excerpt = unitAt(line).excerpt();
    int index = line - document.source().firstLine(excerpt);
    return index < excerpt.lines().size() ? new Roles(excerpt).at(index, column) : Optional.empty();
  }

  /** Whether the whole file can be turned into assembly. */
  public boolean canLower() {
    return !Diagnostic.anyError(document.diagnostics());
  }

  public List<FunctionView> functions() {
    return functions(0, Integer.MAX_VALUE);
  }
}
