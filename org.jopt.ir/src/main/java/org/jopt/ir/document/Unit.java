package org.jopt.ir.document;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Function;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Excerpt;
import org.jopt.core.symbols.Summary;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.verify.Verifier;
import org.jopt.ir.translate.KeptLines;
import org.jopt.ir.translate.Translation;
import org.jopt.ir.translate.Translator;
import org.jspecify.annotations.Nullable;

/**
 * One excerpt, translated and verified. The same object serves every version of a document until
 * its text, or something that it looked up, changes. It keeps no EMF model.
 */
public final class Unit {
  private final Excerpt excerpt;
  private final @Nullable Declaration outline;
  private final @Nullable Declaration declaration;
  private final @Nullable Summary summary;
  private final List<Diagnostic> diagnostics;
  private final Dependencies dependencies = new Dependencies();

  /** The edited unit is the version before, if it had the same first line. */
  Unit(Excerpt excerpt, @Nullable Declaration outline, Symbols table, @Nullable Unit edited) {
    this.excerpt = excerpt;
    this.outline = outline;
    Symbols symbols = dependencies.recording(table);
    KeptLines kept =
        edited != null && edited.declaration instanceof Function before && edited.isCurrent(table)
            ? KeptLines.of(before, edited.diagnostics, excerpt)
            : KeptLines.NONE;
    Translation translation = Translator.translate(excerpt, symbols, kept);
    declaration = translation.declaration();
    Set<Diagnostic> found = new LinkedHashSet<>(translation.diagnostics());
    if (declaration != null) {
      found.addAll(Verifier.verify(declaration, symbols, translation.checked()));
    }
    diagnostics = List.copyOf(found);
    summary = declaration == null ? null : Summary.of(declaration);
    if (summary != null && declaration instanceof Function function) {
      // The lines that were not checked again still depend on their symbols.
      summary.mentioned().forEach(symbols::symbol);
      function.forget();
    }
  }

  /** What these lines would be told, as one declaration among the given symbols. */
  public static List<Diagnostic> check(List<String> lines, Symbols symbols) {
    return new Unit(new Excerpt(lines), null, symbols, null).diagnostics;
  }

  public Excerpt excerpt() {
    return excerpt;
  }

  /** Null if the excerpt holds only comments. */
  public @Nullable Declaration declaration() {
    return declaration;
  }

  /**
   * All but those that depend on other bodies or on a second definition, which {@link Document}
   * adds.
   */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  Stream<ClassDeclaration> classesUsed() {
    return dependencies.classes();
  }

  @Nullable Declaration outline() {
    return outline;
  }

  @Nullable Summary summary() {
    return summary;
  }

  boolean isCurrent(Symbols table) {
    return dependencies.holdIn(table);
  }
}
