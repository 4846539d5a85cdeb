package org.jopt.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jopt.core.source.Diagnostic;
import org.jopt.ir.document.Document;
import org.jopt.tests.support.Behaviour;

/** A valid program, and a step that goes wrong on it. */
record Finding(String text, List<List<String>> commandLines, Step step, Mismatch mismatch) {
  /** Empty if the step goes well, or if the text is invalid or has no defined run. */
  static Optional<Finding> of(String text, List<List<String>> commandLines, Step step) {
    Subject subject;
    try {
      subject = Subject.read(text);
    } catch (Mismatch invalid) {
      return Optional.empty();
    }
    Oracle oracle = new Oracle(subject, commandLines);
    try {
      if (!oracle.commandLines().isEmpty()) {
        examine(subject, oracle, step);
      }
      return Optional.empty();
    } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
      return Optional.of(new Finding(text, oracle.commandLines(), step, Mismatch.of(thrown)));
    }
  }

  /** Takes one step with every check, and throws if it goes wrong. */
  static void examine(Subject subject, Oracle oracle, Step step) {
    Subject result = step.apply(subject, oracle, Trial::requireNoRefusal);
    oracle.check(result);
    if (!result.program().declarations().equals(subject.program().declarations())) {
      oracle.check(new Step.Reread().apply(result, oracle, Trial::requireNoRefusal));
    }
  }

  /** The same fault with other input, if it shows there. */
  Optional<Finding> on(String otherText, List<List<String>> otherCommandLines) {
    return of(otherText, otherCommandLines, step)
        .filter(other -> other.mismatch.symptom().equals(mismatch.symptom()));
  }

  /** With the runs and warnings that the program has before the step. */
  String asFileTest() {
    List<String> lines = new ArrayList<>(List.of("// " + mismatch.symptom() + " after " + step));
    Subject subject = Subject.read(text);
    Oracle oracle = new Oracle(subject, commandLines);
    for (int i = 0; i < oracle.commandLines().size(); i++) {
      Behaviour expected = oracle.behaviours().get(i);
      lines.add(("// run: " + String.join(" ", oracle.commandLines().get(i))).strip());
      expected.out().lines().forEach(line -> lines.add("// out: " + line));
      if (!expected.failure().isEmpty()) {
        lines.add("// " + expected.failure());
      } else if (expected.status() != 0) {
        lines.add("// status: " + expected.status());
      }
    }
    List<String> code = new ArrayList<>(subject.lines());
    Document document = Objects.requireNonNull(subject.view()).document();
    for (Diagnostic warning : document.diagnostics()) {
      int line = document.source().line(warning.origin());
      code.set(line, code.get(line) + " // warning: " + warning.message());
    }
    lines.addAll(code);
    return String.join("\n", lines).stripTrailing() + "\n";
  }
}
