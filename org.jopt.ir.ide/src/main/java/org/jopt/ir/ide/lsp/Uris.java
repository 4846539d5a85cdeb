package org.jopt.ir.ide.lsp;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the file behind a document. */
final class Uris {
  private static final Pattern FILE = Pattern.compile("(?i)file:(?://localhost(?=/))?");
  private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Escaper UNSAFE = new PercentEscaper("-._~!$&'()*+,;=:@/%", false);

  private Uris() {}

  /** Nothing for a document that is not a local file, such as one that was never saved. */
  static Optional<Path> toPath(String uri) {
    Matcher scheme = FILE.matcher(uri);
    if (!scheme.lookingAt()) {
      return Optional.empty();
    }
    // Some clients leave spaces, accents, brackets or even # and % unescaped.
    String rest = LONE_PERCENT.matcher(uri.substring(scheme.end())).replaceAll("%25");
    try {
      return Optional.of(Path.of(URI.create("file:" + UNSAFE.escape(rest))));
    } catch (IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }
}
