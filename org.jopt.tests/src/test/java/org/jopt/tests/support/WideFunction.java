package org.jopt.tests.support;

/** A function whose variables are all made in its entry, and live until its last block. */
public final class WideFunction {
  private WideFunction() {}

  /** Every third block heads a loop. */
  public static String text(int variables, int blocks) {
    StringBuilder text = new StringBuilder("func @wide(%p: ptr, %n: i64) -> i64 {\n^entry:\n");
    for (int i = 0; i < variables; i++) {
      text.append("  %%v%d = load i64 [%%p + %d]\n".formatted(i, 8 * i));
    }
    text.append("  %sum = copy i64 0\n  jump ^head0\n");
    for (int i = 0; i < blocks / 3; i++) {
      text.append(
          """

          ^head#:
            %more# = lt i64 %sum, %n
            branch %more#, ^body#, ^done#
          ^body#:
            %sum = add i64 %sum, %vUSED
            jump ^head#
          ^done#:
            %sum = ushr i64 %sum, 1
            jump ^headNEXT
          """
              .replace("#", Integer.toString(i))
              .replace("USED", Integer.toString(i % variables))
              .replace("NEXT", Integer.toString(i + 1)));
    }
    text.append("^head").append(blocks / 3).append(":\n");
    for (int i = 0; i < variables; i++) {
      text.append("  %sum = xor i64 %sum, %v").append(i).append('\n');
    }
    return text.append("  return %sum\n}\n").toString();
  }
}
