package org.jopt.tests.passes;

import java.util.Random;

/** Lines about exceptions for {@link TangledPrograms}. */
final class TangledExceptions {
  /** {@code @risky} traps on 0 and throws on 1, after a write that a handler can see. */
  static final String DECLARATIONS =
      """
      class Oops {
      }
      class trap.zero {
      }
      class trap.bounds extends Oops {
      }
      func @risky(%n: i64) -> i64 {
      ^entry:
      store i64 %n, [@g + 8]
      %q = div i64 12, %n
      %bad = eq i64 %q, 12
      branch %bad, ^throw, ^done
      ^throw:
      %oops = new Oops
      throw %oops
      ^done:
      return %q
      }
      func @pointer(%p: ptr, %n: i64) -> ptr {
      ^entry:
      call @risky(%n)
      return %p
      }
      func @show(%e: Object) {
      ^entry:
      %oops = instanceof %e, Oops
      %zero = instanceof %e, trap.zero
      %first = load i64 [@g]
      %second = load i64 [@g + 8]
      print %oops, %zero, %first, %second
      return
      }""";

  /** It shows what the function leaves behind when it traps or throws. */
  static final String MAIN =
      """
      func @main(%a: i64, %b: i64) {
      ^entry:
      call @tangle(%a, %b) to ^done unwind ^failed
      ^failed:
      %e = catch
      call @show(%e)
      return
      ^done:
      return
      }""";

  static final String OBJECT_DECLARATIONS =
      """
      func @same(%circle: Shape, %n: i64) -> Shape {
      ^entry:
      call @risky(%n)
      return %circle
      }""";

  static final String START = "%e = new Oops";

  private TangledExceptions() {}

  /** The start of a handler, after its phis. */
  static String handler(Random random) {
    return random.nextBoolean() ? "%e = catch" : "%e = catch\ncall @show(%e)";
  }

  /** What may stand before {@code to}; it may assign the variable and read the value. */
  static String terminator(Random random, String variable, String value) {
    return switch (random.nextInt(8)) {
      case 0 -> "check.zero i64 " + value;
      case 1 -> "%passed = check.bounds i64 " + value + ", " + variable;
      case 2 -> "throw %e";
      case 3 -> "%q = call @pointer(" + (random.nextBoolean() ? "%s, " : "@g, ") + value + ")";
      default -> variable + " = call @risky(" + value + ")";
    };
  }
}
