package org.jopt.tests.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table with notes below it, and the wording of its figures. */
final class Table {
  private final List<String> lines = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  Table(String... headings) {
    lines.add(line((Object[]) headings));
    lines.add("|" + String.join("|", Collections.nCopies(headings.length, "---")) + "|");
  }

  /** Also shows the row on standard error, as a sign of progress. */
  void row(Object... cells) {
    lines.add(line(cells));
    System.err.println(line(cells));
  }

  /** A paragraph on the method. */
  void note(String text) {
    notes.add(text);
  }

  private static String line(Object... cells) {
    return Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |"));
  }

  static String millis(double milliseconds) {
    return milliseconds < 1000 ? figure(milliseconds) + " ms" : figure(milliseconds / 1000) + " s";
  }

  /** jopt's time against the peer's, such as "12 times faster". */
  static String ratio(double ours, double theirs) {
    return ours <= theirs
        ? figure(theirs / ours) + " times faster"
        : figure(ours / theirs) + " times slower";
  }

  /** A goal, and whether this run reached it. */
  static String reach(String goal, boolean met) {
    return goal + (met ? ": met" : ": **missed**");
  }

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** To three significant digits. */
  static String figure(double number) {
    return BigDecimal.valueOf(number)
        .round(new MathContext(3))
        .stripTrailingZeros()
        .toPlainString();
  }

  static double median(List<Double> samples) {
    return samples.stream().sorted().toList().get(samples.size() / 2);
  }

  @Override
  public String toString() {
    return String.join("\n", lines)
        + notes.stream().map("\n\n"::concat).collect(Collectors.joining())
        + "\n";
  }
}
