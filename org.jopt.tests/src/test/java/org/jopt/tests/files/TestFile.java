package org.jopt.tests.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jopt.core.passes.Pass;
import org.jopt.core.runtime.Trap;
import org.jopt.tests.support.Behaviour;

/** A {@code .jir} file with its expectations in comments, as {@code docs/testing.md} describes. */
final class TestFile {
  /** A command line, and what it must show. */
  record Run(List<String> arguments, Behaviour expected) {}

  private static final Pattern DIRECTIVE =
      Pattern.compile("// (run|out|status|trap|undefined|opt):(?: (.*))?");
  private static final Pattern DIAGNOSTIC = Pattern.compile(".*\\S.*// ((?:error|warning): .*)");
  private static final String EXPECTED_TEXT = "//>";

  private final Path path;
  private final List<String> lines;
  private final List<Run> runs = new ArrayList<>();
  private final List<Pass> passes = new ArrayList<>();

  TestFile(Path path) throws IOException {
    this.path = path;
    lines = Files.readAllLines(path);
    for (String line : lines) {
      Matcher directive = DIRECTIVE.matcher(line);
      if (directive.matches()) {
        read(directive.group(1), Objects.requireNonNullElse(directive.group(2), ""));
      }
    }
  }

  private void read(String key, String value) {
    if (key.equals("opt")) {
      Arrays.stream(value.split(",")).forEach(name -> passes.add(Pass.named(name).orElseThrow()));
    } else if (key.equals("run")) {
      List<String> arguments = value.isBlank() ? List.of() : List.of(value.strip().split(" +"));
      runs.add(new Run(arguments, new Behaviour("", 0, "")));
    } else {
      Run run = runs.remove(runs.size() - 1);
      Behaviour old = run.expected();
      Behaviour extended =
          switch (key) {
            case "out" -> new Behaviour(old.out() + value + "\n", old.status(), old.failure());
            case "status" -> new Behaviour(old.out(), Integer.parseInt(value), old.failure());
            default -> new Behaviour(old.out(), Trap.STATUS, key + ": " + value);
          };
      runs.add(new Run(run.arguments(), extended));
    }
  }

  String name() {
    return path.getFileName().toString();
  }

  List<Run> runs() {
    return runs;
  }

  List<Pass> passes() {
    return passes;
  }

  /** The text with directives blanked, which keeps the line numbers. */
  String code() {
    return lines.stream()
        .filter(line -> !line.startsWith(EXPECTED_TEXT))
        .map(line -> DIRECTIVE.matcher(line).matches() ? "" : line)
        .collect(Collectors.joining("\n"));
  }

  /** As "LINE: error: message". */
  List<String> expectedDiagnostics() {
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher diagnostic = DIAGNOSTIC.matcher(lines.get(i));
      if (diagnostic.matches() && !lines.get(i).startsWith(EXPECTED_TEXT)) {
        expected.add((i + 1) + ": " + diagnostic.group(1));
      }
    }
    return expected;
  }

  List<String> expectedText() {
    return lines.stream()
        .filter(line -> line.startsWith(EXPECTED_TEXT))
        .map(line -> line.replaceFirst(EXPECTED_TEXT + " ?", ""))
        .toList();
  }

  void refreshExpectedText(List<String> actual) throws IOException {
    List<String> kept = lines.stream().filter(line -> !line.startsWith(EXPECTED_TEXT)).toList();
    String expectations =
        actual.stream()
            .map(line -> (EXPECTED_TEXT + " " + line).strip() + "\n")
            .collect(Collectors.joining());
    Files.writeString(path, String.join("\n", kept).stripTrailing() + "\n\n" + expectations);
  }
}
