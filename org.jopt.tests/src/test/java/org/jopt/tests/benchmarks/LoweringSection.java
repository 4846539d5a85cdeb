package org.jopt.tests.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.llvm.Llvm;
import org.jopt.core.x86.X86;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.RunnerException;

/** The back end against LLVM's, on the same optimized IR of stb_image. */
public final class LoweringSection implements Section {
  private static final Peer LLC = new Peer("llc-22", "llvm-22");
  private static final Peer OPT = new Peer("opt-22", "llvm-22");
  private static final int RUNS = 5;

  /** What is timed. */
  public enum Work {
    BARE("IR in memory to assembly", 10),
    COMMENTED("the same, with the register state in comments", 8),
    FROM_TEXT("`.ll` text to assembly, with the importer and the verifier", 0);

    private final String description;

    /** How many times faster it is meant to be; zero for no goal. */
    private final int reach;

    Work(String description, int reach) {
      this.reach = reach;
      this.description = description;
    }
  }

  /** The file to lower. */
  @State(Scope.Benchmark)
  public static class Input {
    @Param public Work work;

    @Param("in.ll")
    public String file;

    private String text;
    private Program program;

    @Setup
    public void read() throws IOException {
      text = Files.readString(Path.of(file));
      program = imported(text);
    }

    String lower() {
      // No iteration may gain from the facts of the one before.
      program.functions().forEach(Function::forget);
      return switch (work) {
        case BARE -> X86.bareAssembly(program, X86.Target.OBJECT);
        case COMMENTED -> X86.assembly(program, X86.Target.OBJECT);
        case FROM_TEXT -> X86.bareAssembly(imported(text), X86.Target.OBJECT);
      };
    }
  }

  /** As llc works. */
  @Fork(jvmArgsAppend = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0")
  public static class OneThread {
    @Benchmark
    public String lower(Input input) {
      return input.lower();
    }
  }

  /** As the command works. */
  public static class AllThreads {
    @Benchmark
    public String lower(Input input) {
      return input.lower();
    }
  }

  private static Program imported(String text) {
    return Llvm.fromText("in.ll", text, Llvm.OnRefusal.FAIL).program();
  }

  @Override
  public List<Peer> peers() {
    return List.of(LLC, OPT, CodeSection.CLANG);
  }

  @Override
  public Table run(Path folder) throws IOException, RunnerException {
    CodeSection.clang(
        folder,
        "-DSTB_IMAGE_IMPLEMENTATION",
        "-fno-vectorize",
        "-fno-slp-vectorize",
        "-S",
        "-emit-llvm",
        "-xc",
        "/usr/include/stb/stb_image.h",
        "-o",
        "in.ll");
    Path file = folder.resolve("in.ll");
    double whole = millis(LLC, folder, "-O2", "-relocation-model=pic", "in.ll", "-o", "out.s");
    double reading = millis(OPT, folder, "-disable-output", "in.ll");
    Table table = new Table("Work", "jopt's threads", "jopt", "`llc -O2`", "Ratio", "Reach");
    for (Work work : Work.values()) {
      double theirs = work == Work.FROM_TEXT ? whole : whole - reading;
      double alone = millis(work, file, OneThread.class);
      row(
          table,
          work,
          1,
          alone,
          theirs,
          work.reach == 0 ? "" : Table.reach(work.reach + " times", alone * work.reach <= theirs));
      if (work == Work.BARE) {
        double together = millis(work, file, AllThreads.class);
        row(
            table,
            work,
            Runtime.getRuntime().availableProcessors(),
            together,
            theirs,
            Table.reach("faster than one thread", together < alone));
      }
    }
    long size =
        imported(Files.readString(file)).functions().stream()
            .flatMap(Function::instructions)
            .count();
    table.note(
        ("Both lower the IR that `clang -O2` makes of stb_image without vectors, which imports as %s"
                + " instructions. %s llc has one thread, and its time is the median of %d runs. For IR in"
                + " memory, the %s that `opt` takes to start and read the file are taken off it.")
            .formatted(Table.count(size), Jmh.METHOD, RUNS, Table.millis(reading)));
    return table;
  }

  private static double millis(Work work, Path file, Class<?> threads) throws RunnerException {
    return Jmh.millis(threads, Map.of("work", work.name(), "file", file.toString()));
  }

  private static void row(
      Table table, Work work, int threads, double ours, double theirs, String reach) {
    table.row(
        work.description,
        threads,
        Table.millis(ours),
        Table.millis(theirs),
        Table.ratio(ours, theirs),
        reach);
  }

  private static double millis(Peer peer, Path folder, String... arguments) throws IOException {
    List<Double> samples = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      peer.run(folder, arguments);
      samples.add((System.nanoTime() - start) / 1e6);
    }
    return Table.median(samples);
  }
}
