package org.jopt.ir.ui.manual;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.FrameworkUtil;

/** The manual's pages, and the lists that lead into them, all as Markdown. */
final class Manual {
  /** Where a newcomer starts. The other pages follow by name. */
  private static final List<String> FIRST =
      List.of("eclipse.md", "tour.md", "editor.md", "language.md");

  private final Map<String, String> pages = new LinkedHashMap<>();

  Manual() {
    Collections.list(FrameworkUtil.getBundle(Manual.class).findEntries("manual", "*.md", false))
        .stream()
        .sorted(Comparator.comparing((URL page) -> rank(name(page))).thenComparing(Manual::name))
        .forEach(page -> pages.put(name(page), read(page)));
  }

  private static int rank(String name) {
    return FIRST.contains(name) ? FIRST.indexOf(name) : FIRST.size();
  }

  private static String name(URL page) {
    return page.getPath().substring(page.getPath().lastIndexOf('/') + 1);
  }

  private static String read(URL page) {
    try (InputStream in = page.openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Optional<String> page(String name) {
    return Optional.ofNullable(pages.get(name));
  }

  String contents() {
    return pages.entrySet().stream()
        .map(page -> "- [%s](%s)\n".formatted(heading(page.getValue()), page.getKey()))
        .collect(Collectors.joining("", "# Contents\n", ""));
  }

  /** Links to the sections that have all the words. */
  String search(String query) {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+"));
    String found =
        pages.entrySet().stream()
            .flatMap(
                page ->
                    Stream.of(page.getValue().split("\n(?=##+ )"))
                        .filter(
                            section ->
                                words.stream().allMatch(section.toLowerCase(Locale.ROOT)::contains))
                        .map(
                            section ->
                                link(page.getKey(), heading(page.getValue()), heading(section))))
            .collect(Collectors.joining());
    return found.isEmpty() ? "No section has these words." : found;
  }

  private static String link(String page, String title, String section) {
    String label = section.equals(title) ? title : title + ": " + section;
    return "- [%s](%s#%s)\n".formatted(label, page, anchor(section));
  }

  private static String heading(String section) {
    return section.lines().findFirst().orElse("").replaceFirst("^#+ ", "");
  }

  /** A heading as a link names it. */
  static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }
}
