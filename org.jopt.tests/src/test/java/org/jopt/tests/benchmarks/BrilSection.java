package org.jopt.tests.benchmarks;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import org.jopt.core.interp.Interpreter;
import org.jopt.core.interp.Outcome;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.tests.support.Corpus;
import org.jopt.tests.support.Pipelines;

/** How many instructions Bril's benchmarks execute, as imported and after {@code -O}. */
final class BrilSection implements Section {
  /** Phis are counted apart, since the imported programs have none and registers make most free. */
  private record Counts(long before, long after, long withoutPhis) {}

  @Override
  public List<Peer> peers() {
    return List.of();
  }

  @Override
  public Table run(Path folder) {
    Map<String, List<Counts>> suites = new TreeMap<>();
    for (Corpus.Entry entry : Corpus.benchmarks()) {
      Program program = entry.load();
      Program optimized = Pipelines.run(program, Pass.optimizing(), remark -> {});
      Program phiFree = Pipelines.run(optimized, List.of(Pass.UNSSA, Pass.SIMPLIFY), remark -> {});
      suites
          .computeIfAbsent(
              entry.path().getParent().getFileName().toString(), key -> new ArrayList<>())
          .add(
              new Counts(
                  executed(program, entry), executed(optimized, entry), executed(phiFree, entry)));
    }
    Table table =
        new Table(
            "Suite",
            "Programs",
            "Imported",
            "After `-O`",
            "Ratio",
            "Then `unssa`",
            "Ratio",
            "Worst");
    suites.forEach((name, counts) -> addRow(table, name, counts));
    addRow(table, "all", suites.values().stream().flatMap(List::stream).toList());
    table.note(
        "The counts are `jopt run --count`'s, summed, and include phis. A ratio is the geometric mean"
            + " of each program's count against its count as imported, and the last column is the"
            + " highest of those after `unssa`. Every run printed its expected output.");
    return table;
  }

  private static long executed(Program program, Corpus.Entry entry) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Outcome outcome = new Interpreter(program, out).run(entry.arguments());
    if (!Arrays.equals(out.toByteArray(), entry.expectedOutput())) {
      throw new IllegalStateException(entry + " printed something else");
    }
    return outcome.instructions();
  }

  private static void addRow(Table table, String name, List<Counts> counts) {
    table.row(
        name,
        counts.size(),
        total(counts, Counts::before),
        total(counts, Counts::after),
        mean(ratios(counts, Counts::after)),
        total(counts, Counts::withoutPhis),
        mean(ratios(counts, Counts::withoutPhis)),
        Table.figure(ratios(counts, Counts::withoutPhis).max().orElseThrow()));
  }

  private static String total(List<Counts> counts, ToLongFunction<Counts> count) {
    return Table.count(counts.stream().mapToLong(count).sum());
  }

  private static DoubleStream ratios(List<Counts> counts, ToLongFunction<Counts> count) {
    return counts.stream().mapToDouble(each -> (double) count.applyAsLong(each) / each.before());
  }

  private static String mean(DoubleStream ratios) {
    return Table.figure(Math.exp(ratios.map(Math::log).average().orElseThrow()));
  }
}
