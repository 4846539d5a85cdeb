package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.Position;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Corpus;
import org.jopt.tests.support.Jopt;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main job on real programs: import, read, apply every kind of action, lower, and run. */
class BenchmarksInEditorTest {
  private static final List<String> KINDS =
      List.of("Hoist %", "Rotate", "Hoist all", "Insert phis for", "Insert phis in");

  private final Map<String, Integer> applied = new TreeMap<>();

  @Test
  void editedProgramsStillPrintTheirOutput(@TempDir Path folder) throws Exception {
    List<Corpus.Entry> benchmarks = Corpus.benchmarks();
    Native.requireToolchain();
    try (Editor editor = new Editor(Editor.modern())) {
      for (Corpus.Entry entry : benchmarks) {
        Path file = folder.resolve(benchmarks.indexOf(entry) + ".jir");
        assertThat(Jopt.run("import", entry.path(), "-o", file).status()).isZero();
        Buffer buffer = editor.open(file, Files.readString(file));
        List<String> comments = comments(buffer.text());
        read(buffer);
        Map<Integer, List<CodeAction>> offered = new HashMap<>();
        for (String kind : KINDS) {
          String before = buffer.text();
          applyToEachFunction(buffer, kind, offered);
          if (buffer.text().equals(before)) {
            continue;
          }
          assertThat(buffer.errors()).as("%s after %s", entry, kind).isEmpty();
          assertThat(Behaviour.interpreted(Programs.parse(buffer.text()), entry.arguments()).out())
              .as("%s after %s", entry, kind)
              .isEqualTo(new String(entry.expectedOutput(), StandardCharsets.UTF_8));
        }
        assertThat(comments(buffer.text())).isEqualTo(comments);
        buffer.apply("func @main", "Lower to x86-64");
        Path assembly = Path.of(URI.create(Editor.next(editor.shown)));
        SystemCompiler.build(
            Files.readString(assembly), X86.Target.EXECUTABLE, folder.resolve("program"));
        assertThat(
                Native.execute(folder, folder.resolve("program").toString(), entry.arguments())
                    .out())
            .as("%s lowered", entry)
            .isEqualTo(entry.expectedOutput());
        buffer.close();
      }
    }
    System.out.println("actions applied: " + applied);
    assertThat(applied).containsOnlyKeys(KINDS);
  }

  private static void read(Buffer buffer) {
    List<String> lines = buffer.text().lines().toList();
    Map<Integer, String> hints = buffer.hints(0, lines.size());
    assertThat(hints).isNotEmpty();
    for (int line = 0; line < lines.size(); line++) {
      String text = lines.get(line);
      if (text.startsWith("^")) {
        assertThat(buffer.hover(new Position(line, 1))).contains("Predecessors");
      } else if (text.startsWith("  %")) {
        String instruction = buffer.hover(new Position(line, text.indexOf(" = ") + 3));
        String variable = buffer.hover(new Position(line, 3));
        assertThat(variable).contains("Defined", "Used", "Live", "Held in");
        if (!instruction.contains("Unreachable")) {
          assertThat(instruction).contains("Live before", "Live after", "Dies here");
          Matcher register =
              Pattern.compile("(?<=^→ )(r\\w+|xmm\\d+)").matcher(hints.getOrDefault(line, ""));
          assertThat(!register.find() || variable.contains(register.group()))
              .as(text + variable)
              .isTrue();
        }
      }
    }
  }

  /**
   * From the bottom up, so that an edit leaves the functions above it where they are.
   *
   * @param offered by line, what is already known of the present text
   */
  private void applyToEachFunction(
      Buffer buffer, String kind, Map<Integer, List<CodeAction>> offered) {
    List<String> lines = buffer.text().lines().toList();
    for (int line = lines.size() - 1; line >= 0; line--) {
      Optional<CodeAction> action =
          offered.computeIfAbsent(line, at -> buffer.actions(new Position(at, 0))).stream()
              .filter(each -> each.getTitle().startsWith(kind))
              .findFirst();
      if (action.isPresent()) {
        buffer.apply(action.get());
        offered.clear();
        applied.merge(kind, 1, Integer::sum);
        while (!lines.get(line).startsWith("func")) {
          line--;
        }
      }
    }
  }

  private static List<String> comments(String text) {
    return Pattern.compile("//.*")
        .matcher(text)
        .results()
        .map(each -> each.group())
        .sorted()
        .toList();
  }
}
