package org.jopt.ir.document;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Function;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.SourceFile;
import org.jopt.core.support.Parallel;
import org.jopt.core.symbols.Symbol;
import org.jopt.core.symbols.SymbolTable;
import org.jopt.ir.parse.Splitter;
import org.jopt.ir.translate.Translator;
import org.jspecify.annotations.Nullable;

/** The lines of one version of a file as units, and the way to the next version's. */
final class Reading {
  /**
   * An excerpt, with the unit that the version before had for it.
   *
   * @param earlier has the same text or, if its excerpt is another, only the same first line
   */
  private record Part(Excerpt excerpt, @Nullable Declaration outline, @Nullable Unit earlier) {
    static Part of(Unit unit) {
      return new Part(unit.excerpt(), unit.outline(), unit);
    }

    boolean isStale(SymbolTable table) {
      return earlier == null || earlier.excerpt() != excerpt || !earlier.isCurrent(table);
    }
  }

  private final String[] lines;
  private final List<Unit> units;
  private final List<Unit> newUnits;
  private final SymbolTable outlines;
  private final SourceFile source;

  private Reading(
      String name, String[] lines, List<Unit> units, List<Unit> newUnits, SymbolTable outlines) {
    this.lines = lines;
    this.units = Collections.unmodifiableList(units);
    this.newUnits = newUnits;
    this.outlines = outlines;
    List<Excerpt> excerpts = new ArrayList<>(units.size());
    units.forEach(unit -> excerpts.add(unit.excerpt()));
    source = new SourceFile(name, excerpts);
  }

  static Reading of(String name, List<String> lines) {
    List<Part> parts = parts(lines, List.of());
    SymbolTable outlines = table(parts);
    List<Unit> units = units(parts, outlines);
    return new Reading(name, lines.toArray(String[]::new), units, units, outlines);
  }

  SourceFile source() {
    return source;
  }

  List<Unit> units() {
    return units;
  }

  /** Those that the version before did not have. */
  List<Unit> newUnits() {
    return newUnits;
  }

  boolean contains(Unit unit) {
    return units.get(indexAt(source.firstLine(unit.excerpt()))) == unit;
  }

  /** Whether only the bodies of functions differ from the other version's. */
  boolean hasOutlinesOf(Reading other) {
    return outlines == other.outlines;
  }

  int indexAt(int line) {
    int low = 0;
    for (int high = units.size() - 1; low < high; ) {
      int middle = (low + high + 1) / 2;
      if (start(middle) <= line) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private int start(int index) {
    return index == units.size() ? lines.length : source.firstLine(units.get(index).excerpt());
  }

  /**
   * Splits the changed lines again, with one untouched unit on each side, since an edit can move
   * the borders with those.
   */
  Reading withLines(List<String> text) {
    String[] next = text.toArray(String[]::new);
    int shared = Math.min(lines.length, next.length);
    int head = 0;
    while (head < shared && lines[head].equals(next[head])) {
      head++;
    }
    int growth = next.length - lines.length;
    int tail = lines.length;
    while (tail > head && tail + growth > head && lines[tail - 1].equals(next[tail - 1 + growth])) {
      tail--;
    }
    int from = Math.max(0, indexAt(head) - 1);
    int to = Math.min(units.size(), indexAt(tail) + 2);
    List<Unit> old = units.subList(from, to);
    List<Part> parts = parts(Arrays.asList(next).subList(start(from), start(to) + growth), old);
    if (declareTheSame(old, parts)) {
      List<Unit> all = new ArrayList<>(units);
      List<Unit> read = units(parts, outlines);
      for (int i = 0; i < read.size(); i++) {
        all.set(from + i, read.get(i));
      }
      return new Reading(source.name(), next, all, newAmong(read), outlines);
    }
    List<Part> all = new ArrayList<>();
    units.subList(0, from).forEach(unit -> all.add(Part.of(unit)));
    all.addAll(parts);
    units.subList(to, units.size()).forEach(unit -> all.add(Part.of(unit)));
    SymbolTable table = table(all);
    List<Unit> read = units(all, table);
    return new Reading(source.name(), next, read, newAmong(read), table);
  }

  private List<Unit> newAmong(List<Unit> next) {
    return next.stream().filter(unit -> !contains(unit)).toList();
  }

  /** If so, no other unit can tell the new table of outlines from the old. */
  private static boolean declareTheSame(List<Unit> old, List<Part> parts) {
    boolean same = old.size() == parts.size();
    for (int i = 0; same && i < old.size(); i++) {
      Declaration before = old.get(i).outline();
      Declaration after = parts.get(i).outline();
      same =
          before == after
              || (before instanceof Function one
                  && after instanceof Function other
                  && Objects.equals(Symbol.of(one), Symbol.of(other)));
    }
    return same;
  }

  private static List<Part> parts(List<String> lines, List<Unit> candidates) {
    Map<List<String>, Deque<Unit>> byText = new HashMap<>();
    Map<String, Unit> byHeader = new HashMap<>();
    for (Unit unit : candidates) {
      byText.computeIfAbsent(unit.excerpt().lines(), text -> new ArrayDeque<>(1)).add(unit);
      if (unit.outline() instanceof Function function) {
        byHeader.put(function.origin().lineText(), unit);
      }
    }
    List<Part> parts = new ArrayList<>();
    for (List<String> run : Splitter.split(lines)) {
      Deque<Unit> equal = byText.isEmpty() ? null : byText.get(run);
      if (equal == null || equal.isEmpty()) {
        Excerpt excerpt = new Excerpt(run);
        Declaration outline = Translator.outline(excerpt);
        Unit edited = outline == null ? null : byHeader.get(outline.origin().lineText());
        parts.add(new Part(excerpt, outline, edited));
      } else {
        parts.add(Part.of(equal.remove()));
      }
    }
    return parts;
  }

  private static SymbolTable table(List<Part> parts) {
    return new SymbolTable(
        parts.stream().flatMap(part -> Stream.ofNullable(part.outline())).toList());
  }

  private static List<Unit> units(List<Part> parts, SymbolTable table) {
    List<Part> stale = parts.stream().filter(part -> part.isStale(table)).toList();
    List<Unit> read =
        Parallel.map(
            stale, part -> new Unit(part.excerpt(), part.outline(), table, part.earlier()));
    List<Unit> units = new ArrayList<>(parts.size());
    int next = 0;
    for (Part part : parts) {
      boolean isStale = next < stale.size() && stale.get(next) == part;
      units.add(isStale ? read.get(next++) : requireNonNull(part.earlier()));
    }
    return units;
  }
}
