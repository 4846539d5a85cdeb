package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Corpus;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CorpusPassesTest {
  private static Behaviour expected(Corpus.Entry entry) {
    return new Behaviour(new String(entry.expectedOutput(), StandardCharsets.UTF_8), 0, "");
  }

  @TestFactory
  Stream<DynamicTest> printsItsOutputAfterEachPass() {
    return DynamicTest.stream(
        Corpus.runnable().stream(),
        Corpus.Entry::name,
        entry -> {
          Pipelines.eachThroughText(entry.load())
              .forEach(
                  (passes, changed) ->
                      assertThat(Behaviour.interpreted(changed, entry.arguments()))
                          .as("after %s", passes)
                          .isEqualTo(expected(entry)));
        });
  }

  @TestFactory
  Stream<DynamicTest> printsItsOutputOptimizedAndNative() {
    return DynamicTest.stream(
        Corpus.runnable().stream(),
        Corpus.Entry::name,
        entry -> {
          Program program = Pipelines.run(entry.load(), Pass.optimizing(), remark -> {});
          assertThat(Behaviour.of(Native.run(program, entry.arguments())))
              .isEqualTo(expected(entry));
        });
  }
}
