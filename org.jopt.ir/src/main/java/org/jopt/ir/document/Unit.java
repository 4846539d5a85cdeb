package org.jopt.ir.document;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Declaration;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.source.Excerpt;
import org.jopt.core.symbols.Summary;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.verify.Verifier;
import org.jopt.ir.parse.LineParser;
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

  Unit(Excerpt excerpt, @Nullable Declaration outline, Symbols table, LineParser parser) {
    this.excerpt = excerpt;
    this.outline = outline;
    Symbols symbols = dependencies.recording(table);
    Translation translation = Translator.translate(excerpt, symbols, parser);
    declaration = translation.declaration();
    Set<Diagnostic> found = new LinkedHashSet<>(translation.diagnostics());
    if (declaration != null) {
      found.addAll(Verifier.verify(declaration, symbols));
    }
    diagnostics = List.copyOf(found);
    summary = declaration == null ? null : Summary.of(declaration);
  }

  /** What these lines would be told, as one declaration among the given symbols. */
  public static List<Diagnostic> check(List<String> lines, Symbols symbols) {
    return new Unit(new Excerpt(lines), null, symbols, new LineParser()).diagnostics;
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
