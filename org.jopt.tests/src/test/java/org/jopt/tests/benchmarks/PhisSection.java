package org.jopt.tests.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.passes.Pipeline;
import org.jopt.tests.support.Programs;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.RunnerException;

/** The {@code ssa} pass against LLVM's {@code mem2reg}, on graphs that are hard for either. */
public final class PhisSection implements Section {
  private static final Peer OPT = new Peer("opt-22", "llvm-22");
  private static final int SIZE = 10_000;

  /** The last column of a row of {@code -time-passes} is wall time. */
  private static final Pattern PASS_TIME =
      Pattern.compile("([\\d.]+) \\( *[\\d.]+%\\) +(PromotePass|DominatorTreeAnalysis)");

  /** A graph, and how many times faster jopt should be on it. */
  public enum Shape {
    NEST("do-while loops nested 10,000 deep, 10 variables", 4),
    LADDER("a ladder of 10,000 rungs, 10 variables", 8),
    DIAMONDS("a chain of 10,000 diamonds, 100 variables", 10);

    private final String description;
    private final int reach;

    Shape(String description, int reach) {
      this.description = description;
      this.reach = reach;
    }

    Twins write() {
      return switch (this) {
        case NEST -> nest();
        case LADDER -> ladder();
        case DIAMONDS -> diamonds();
      };
    }
  }

  /** The whole pass as the command runs it, with its copy and analyses. */
  @State(Scope.Benchmark)
  public static class Insertion {
    @Param public Shape shape;
    private Program program;

    @Setup
    public void read() {
      program = Programs.parse(shape.write().jir());
    }

    @Benchmark
    public Program insertPhis() {
      program.functions().forEach(Function::forget);
      return Pipeline.run(program, List.of(Pass.SSA), null);
    }
  }

  private static Twins nest() {
    Twins code = new Twins(10);
    for (int i = 0; i < SIZE; i++) {
      code.jump("do" + i).label("do" + i).add(i, i + 1);
    }
    for (int i = SIZE - 1; i >= 0; i--) {
      code.branch(i, "do" + i, "od" + i).label("od" + i);
    }
    return code.finish();
  }

  /** Each step of the left rail may cross to the right one. */
  private static Twins ladder() {
    Twins code = new Twins(10).jump("left0");
    for (int i = 0; i < SIZE; i++) {
      code.label("left" + i).add(i, i + 1).branch(i, "left" + (i + 1), "right" + i);
      code.label("right" + i).add(i + 2, i + 3).jump("right" + (i + 1));
    }
    return code.label("left" + SIZE).jump("right" + SIZE).label("right" + SIZE).finish();
  }

  private static Twins diamonds() {
    Twins code = new Twins(100);
    for (int i = 0; i < SIZE; i++) {
      code.branch(i, "then" + i, "else" + i);
      code.label("then" + i).add(i, i + 1).jump("join" + i);
      code.label("else" + i).add(i + 50, i + 51).jump("join" + i);
      code.label("join" + i);
    }
    return code.finish();
  }

  @Override
  public List<Peer> peers() {
    return List.of(OPT);
  }

  @Override
  public Table run(Path folder) throws IOException, RunnerException {
    Table table = new Table("Graph", "Phis", "LLVM's phis", "jopt", "`mem2reg`", "Ratio", "Reach");
    for (Shape shape : Shape.values()) {
      Twins code = shape.write();
      Files.writeString(folder.resolve("in.ll"), code.llvm());
      List<Double> samples = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        samples.add(mem2reg(folder));
      }
      double theirs = Table.median(samples);
      double ours = Jmh.millis(Insertion.class, Map.of("shape", shape.name()));
      Function result = Pass.SSA.run(Programs.parse(code.jir()), remark -> {}).functions().get(0);
      List<String> llvm = Files.readAllLines(folder.resolve("out.ll"));
      table.row(
          shape.description,
          Table.count(result.instructions().filter(Instruction::isPhi).count()),
          Table.count(llvm.stream().filter(line -> line.contains(" = phi ")).count()),
          Table.millis(ours),
          Table.millis(theirs),
          Table.ratio(ours, theirs),
          Table.reach(shape.reach + " times", ours * shape.reach <= theirs));
    }
    table.note(
        Jmh.METHOD
            + " LLVM's is the median of 3 runs of `-time-passes`, for the pass and its dominator"
            + " tree. LLVM starts from loads and stores, and jopt from reassigned variables.");
    return table;
  }

  private static double mem2reg(Path folder) throws IOException {
    String report =
        OPT.run(
            folder,
            "-passes=mem2reg",
            "-time-passes",
            "-disable-verify",
            "-S",
            "in.ll",
            "-o=out.ll");
    double seconds = 0;
    for (Matcher row = PASS_TIME.matcher(report); row.find(); ) {
      seconds += Double.parseDouble(row.group(1));
    }
    if (seconds == 0) {
      throw new IOException("no time for mem2reg in:\n" + report);
    }
    return seconds * 1000;
  }
}
