package org.jopt.tests.generator;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fixed declarations in {@code library.jir}, which blank lines divide. */
final class Library {
  private record Entry(String name, String text) {}

  private static final List<Entry> ENTRIES = read();

  private Library() {}

  private static List<Entry> read() {
    try (InputStream in =
        Objects.requireNonNull(Library.class.getResourceAsStream("library.jir"))) {
      List<Entry> entries = new ArrayList<>();
      for (String text : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\\R\\R")) {
        Matcher name = Pattern.compile("(@|trap\\.)\\w+").matcher(text);
        if (name.find()) {
          entries.add(new Entry(name.group(), text.strip() + "\n"));
        }
      }
      return entries;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The code, after the declarations that it leads to. */
  static String complete(String code) {
    List<Entry> unused = new ArrayList<>(ENTRIES);
    StringBuilder text = new StringBuilder(code);
    for (int i = 0; i < unused.size(); i++) {
      if (text.indexOf(unused.get(i).name()) >= 0) {
        text.insert(0, unused.remove(i).text());
        i = -1;
      }
    }
    return text.toString();
  }
}
