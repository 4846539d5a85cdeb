package org.jopt.tests.benchmarks;

/**
 * One function written twice: in {@code .jir} with reassigned variables, and in LLVM IR with a
 * stack slot for each, as a front end hands it to {@code mem2reg}.
 */
final class Twins {
  private final StringBuilder jir = new StringBuilder("func @f(%n: i64) -> i64 {\n^entry:\n");
  private final StringBuilder llvm = new StringBuilder("define i64 @f(i64 %n) {\nentry:\n");
  private final int variables;
  private int temporaries;

  Twins(int variables) {
    this.variables = variables;
    for (int i = 0; i < variables; i++) {
      jir.append("  %v" + i + " = add i64 %n, " + i + "\n");
      llvm.append("  %v" + i + " = alloca i64\n");
      store(i, compute("add i64 %n, " + i));
    }
  }

  Twins label(String name) {
    jir.append("^" + name + ":\n");
    llvm.append(name + ":\n");
    return this;
  }

  /** Adds to one variable another. Their numbers wrap around. */
  Twins add(int to, int from) {
    int sum = to % variables;
    int term = from % variables;
    jir.append("  %v" + sum + " = add i64 %v" + sum + ", %v" + term + "\n");
    store(sum, compute("add i64 " + load(sum) + ", " + load(term)));
    return this;
  }

  Twins jump(String target) {
    jir.append("  jump ^" + target + "\n");
    llvm.append("  br label %" + target + "\n");
    return this;
  }

  Twins branch(int on, String taken, String otherwise) {
    String test = compute("icmp slt i64 " + load(on % variables) + ", %n");
    jir.append("  " + test + " = lt i64 %v" + on % variables + ", %n\n");
    jir.append("  branch " + test + ", ^" + taken + ", ^" + otherwise + "\n");
    llvm.append("  br i1 " + test + ", label %" + taken + ", label %" + otherwise + "\n");
    return this;
  }

  /** Returns the sum of all variables, so that each is live to the end. */
  Twins finish() {
    for (int i = 1; i < variables; i++) {
      add(0, i);
    }
    String sum = load(0);
    jir.append("  return %v0\n}\n");
    llvm.append("  ret i64 " + sum + "\n}\n");
    return this;
  }

  private String load(int variable) {
    return compute("load i64, ptr %v" + variable);
  }

  private void store(int variable, String value) {
    llvm.append("  store i64 " + value + ", ptr %v" + variable + "\n");
  }

  private String compute(String expression) {
    String result = "%t" + temporaries++;
    llvm.append("  " + result + " = " + expression + "\n");
    return result;
  }

  String jir() {
    return jir.toString();
  }

  String llvm() {
    return llvm.toString();
  }
}
