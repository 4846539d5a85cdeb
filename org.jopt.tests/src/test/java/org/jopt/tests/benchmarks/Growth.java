package org.jopt.tests.benchmarks;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Three ways for a program to grow, each by repeating one loop in which every pass has work. */
enum Growth {
  MANY_FUNCTIONS("Many functions"),
  LONG_FUNCTION("One long function"),
  DEEP_NEST("Deep nest");

  private static final String DECLARATIONS =
      """
      class Account {
        balance: i64
      }
      const @limits = block 0 (3, 100)
      private func @twice(%x: i64) -> i64 {
      ^entry:
        %y = add i64 %x, %x
        return %y
      }
      """;

  private static final String START =
      """
      func @f#(%p: ptr, %n: i64, %k: i64, %account: Account) -> i64 {
      ^entry:
        %sum = copy i64 0
        %present = check.null %account
      """;

  /** The counter is shared. One for each level would make live sets quadratic by themselves. */
  private static final String TOP =
      """
        %cell# = slot 8
        store i64 %sum, [%cell#]
        %i = load i64 [%cell#]
        jump ^test#
      ^test#:
        %more# = lt i64 %i, %n
        branch %more#, ^body#, ^done#
      ^body#:
        %step# = mul i64 %k, #
        %limit# = field i64 @limits, 1
        %half# = div i64 %limit#, 2
        %first# = load i64 [%p + %i*8]
        %again# = load i64 [%p + %i*8]
        %same# = copy i64 %again#
        %unused# = xor i64 %same#, %k
        %checked# = check.null %account
        %claim# = tau.hastype %account, Account
        %balance# = getfield %account, Account.balance, %checked#, %claim#
        %seventh# = div i64 %first#, 7
        %odd# = lt i64 %seventh#, %step#
        branch %odd#, ^then#, ^else#
      ^then#:
        %double# = call @twice(%same#)
        jump ^join#
      ^else#:
        %other# = add i64 %half#, %balance#
        %always# = lt i64 1, 2
        branch %always#, ^join#, ^done#
      ^lost#:
        jump ^done#
      ^join#:
        %term# = phi i64 [^then#: %double#], [^else#: %other#]
        %sum = add i64 %sum, %term#
        store i64 %sum, [%p + %i*8]
        jump ^lanes#
      ^lanes#:
        %lane# = phi i64 [^join#: 0], [^lanes#: %next#]
        store i64 %term#, [%p + %lane#*8]
        %next# = add i64 %lane#, 1
        %left# = lt i64 %next#, 2
        branch %left#, ^lanes#, ^after#
      ^after#:
      """;

  private static final String BOTTOM =
      """
        %i = add i64 %i, 1
        jump ^test#
      ^done#:
      """;

  private static final String END =
      """
        return %sum
      }
      """;

  final String title;

  Growth(String title) {
    this.title = title;
  }

  String program(int loops) {
    return DECLARATIONS
        + switch (this) {
          case MANY_FUNCTIONS -> repeat(loops, i -> numbered(START + TOP + BOTTOM + END, i));
          case LONG_FUNCTION -> function(repeat(loops, i -> numbered(TOP + BOTTOM, i)));
          case DEEP_NEST ->
              function(
                  repeat(loops, i -> numbered(TOP, i))
                      + repeat(loops, i -> numbered(BOTTOM, loops - 1 - i)));
        };
  }

  private static String function(String body) {
    return numbered(START, 0) + body + END;
  }

  private static String repeat(int count, IntFunction<String> piece) {
    return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining());
  }

  private static String numbered(String text, int number) {
    return text.replace("#", Integer.toString(number));
  }
}
