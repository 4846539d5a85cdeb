package org.jopt.tests.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The same functions in {@code .jir} and in MLIR, line for line. Each is a loop of loads,
 * arithmetic, calls and short branches, with one value that could leave the loop.
 */
final class EditedFile {
  private final List<String> jir = new ArrayList<>();
  private final List<String> mlir = new ArrayList<>();
  private final Random random = new Random(1);
  private final int middle;
  private int values;

  EditedFile(int functions, int linesEach) {
    for (int i = 0; i < functions; i++) {
      function(i, linesEach);
    }
    int line = functions / 2 * linesEach + linesEach / 2;
    while (!jir.get(line).contains(" = xor ")) {
      line++;
    }
    middle = line;
  }

  List<String> jir() {
    return jir;
  }

  List<String> mlir() {
    return mlir;
  }

  /** A line in the middle of the middle function, on which a variable follows a comma. */
  int middle() {
    return middle;
  }

  private void function(int index, int lines) {
    int end = jir.size() + lines;
    String parameters = "(%p: ptr, %n: i64, %k: i64) -> i64 {";
    line(
        "func @f" + index + parameters,
        "func.func @f" + index + parameters.replace("ptr", "!llvm.ptr"));
    line("^entry:", "  // entry");
    line("  %zero = copy i64 0", "  %zero = arith.constant 0 : i64");
    line("  jump ^head", "  cf.br ^head(%zero : i64)");
    line("^head:", "^head(%i: i64):");
    line("  %i = phi i64 [^entry: %zero], [^latch: %next]", "  // %i");
    line("  %more = lt i64 %i, %n", "  %more = arith.cmpi slt, %i, %n : i64");
    line("  branch %more, ^body, ^done", "  cf.cond_br %more, ^body, ^done");
    line("^body:", "^body:");
    line("  %step = mul i64 %k, %n", "  %step = arith.muli %k, %n : i64");
    String last = binary("add", "%i", "%step");
    while (jir.size() + 18 < end) {
      last = stretch(last, index);
    }
    while (jir.size() + 7 < end) {
      last = binary("add", last, "%i");
    }
    line("  jump ^latch", "  cf.br ^latch");
    line("^latch:", "^latch:");
    line("  %next = add i64 %i, " + last, "  %next = arith.addi %i, " + last + " : i64");
    line("  jump ^head", "  cf.br ^head(%next : i64)");
    line("^done:", "^done:");
    line("  return %i", "  return %i : i64");
    line("}", "}");
  }

  /** Eleven lines that end in a new block. */
  private String stretch(String before, int function) {
    String address = name();
    line(
        "  " + address + " = addr [%p + " + before + "*8]",
        "  "
            + address
            + " = llvm.getelementptr %p["
            + before
            + "] : (!llvm.ptr, i64) -> !llvm.ptr, i64");
    String loaded = name();
    line(
        "  " + loaded + " = load i64 [" + address + "]",
        "  " + loaded + " = llvm.load " + address + " : !llvm.ptr -> i64");
    String mixed = binary("xor", binary("mul", loaded, "%k"), before);
    String result = binary("sub", binary("add", mixed, "%i"), loaded);
    String test = name();
    line(
        "  " + test + " = lt i64 " + result + ", %n",
        "  " + test + " = arith.cmpi slt, " + result + ", %n : i64");
    String next = "^b" + values;
    line(
        "  branch " + test + ", " + next + ", ^done",
        "  cf.cond_br " + test + ", " + next + ", ^done");
    line(next + ":", next + ":");
    String called = name();
    String call = " = call @f" + random.nextInt(function + 1) + "(%p, " + result + ", %k)";
    line("  " + called + call, "  " + called + call + " : (!llvm.ptr, i64, i64) -> i64");
    return binary("and", called, mixed);
  }

  private String binary(String opcode, String left, String right) {
    String result = name();
    line(
        "  " + result + " = " + opcode + " i64 " + left + ", " + right,
        "  " + result + " = arith." + opcode + "i " + left + ", " + right + " : i64");
    return result;
  }

  /** Numbered through the file, so that few lines are equal. */
  private String name() {
    return "%v" + values++;
  }

  private void line(String ours, String theirs) {
    jir.add(ours);
    mlir.add(theirs);
  }
}
