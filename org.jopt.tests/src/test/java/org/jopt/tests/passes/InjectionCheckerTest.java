package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.Set;
import org.jopt.core.analysis.Facts;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.objects.Stops;
import org.jopt.core.passes.hoist.InjectionChecker;
import org.jopt.core.values.ValueNumbers;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gives the checker injections that no correct proposer would make. */
class InjectionCheckerTest {
  private static final String TEMPLATE =
      """
      func @f(%n: i64, %d: i64, %p: ptr) {
      ^preheader:
        INJECTED
        jump ^loop
      ^loop:
        %a = div i64 1, %d
        %b = div i64 2, %d
        %x = load i64 [%p]
        %n = sub i64 %n, 1
        %more = gt i64 %n, 0
        branch %more, ^loop, ^done
      ^done:
        return
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %t = div i64 1, %d; %u = div i64 2, %d; %v = load i64 [%p] | accepted
          %t = div i64 %d, 3                                         | accepted
          %t = div i64 2, %d                                         | must not come before the div
          %t = div i64 1, %d; %v = load i64 [%p]                     | must not come before the div
          %t = div i64 1, %n                                         | it could trap
          %t = div i64 1, %d; %u = div i64 2, %d; %v = load i64 [%p + 8] | it could fault
          %n = add i64 %d, 1                                         | not a fresh variable
          %a = add i64 %d, 1                                         | not a fresh variable
          %t = alloc 8                                               | does more than compute
          store i64 1, [%p]                                          | does more than compute
          %t = tau.point                                             | does more than compute
          """)
  void verdict(String injected, String expected) {
    Program program = Programs.parse(TEMPLATE.replace("INJECTED", injected.replace(';', '\n')));
    Function function = program.functions().get(0);
    Facts facts = Facts.of(function);
    ValueNumbers numbers = ValueNumbers.of(facts, program.symbols());
    InjectionChecker checker =
        new InjectionChecker(
            facts,
            numbers,
            1,
            Set.copyOf(function.entry().instructions()),
            Set.of(),
            new Stops(program.symbols()));
    String verdict =
        function.entry().instructions().stream()
            .filter(each -> !each.isTerminator())
            .map(checker::check)
            .filter(Objects::nonNull)
            .map(InjectionChecker.Objection::reason)
            .findFirst()
            .orElse("accepted");
    assertThat(verdict).contains(expected);
  }
}
