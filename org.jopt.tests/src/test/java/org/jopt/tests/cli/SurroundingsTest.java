package org.jopt.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jopt.tests.support.Jopt;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The result does not depend on how a file was saved, on the locale, or on what is installed. */
class SurroundingsTest {
  private static final String SUM = "../examples/sum.jir";

  private static final Map<String, String> SAMPLES =
      Map.of(
          "jir",
          "// café\nfunc @main() {\n^entry:\n  %\"é\" = add i64 40, 2\n\n  print %\"é\"\n  return\n}\n",
          "bril",
          "# café\n@main {\n  x: int = const 42;\n\n  print x;\n}\n",
          "json",
          """
          {"functions": [{"name": "main", "instrs": [
            {"op": "const", "dest": "é", "type": "int", "value": 42},
            {"op": "print", "args": ["é"]}]}]}
          """,
          "ll",
          "; café\ndefine i32 @main() {\n  %\"é\" = add i32 40, 2\n\n  ret i32 %\"é\"\n}\n");

  private static final Map<String, UnaryOperator<String>> SAVINGS =
      Map.of(
          "CRLF", text -> text.replace("\n", "\r\n"),
          "a byte-order mark", text -> "\uFEFF" + text,
          "tabs", text -> text.replace(' ', '\t'),
          "trailing spaces", text -> text.replace("\n", "  \n"),
          "no last newline", String::stripTrailing);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"jir", "bril", "json", "ll"})
  void eachFormatReadsTheSameHoweverItWasSaved(String extension) throws IOException {
    Path file = Files.writeString(folder.resolve("sample." + extension), SAMPLES.get(extension));
    Jopt.Result clean = Jopt.run("run", "--count", file);
    assertThat(clean.out().strip() + clean.status()).contains("42");
    for (Map.Entry<String, UnaryOperator<String>> saving : SAVINGS.entrySet()) {
      Files.writeString(file, saving.getValue().apply(SAMPLES.get(extension)));
      assertThat(Jopt.run("run", "--count", file)).as(saving.getKey()).isEqualTo(clean);
    }
  }

  /** Turkish has a dotless i, Arabic its own digits, and German a decimal comma. */
  @ParameterizedTest
  @ValueSource(strings = {"tr-TR", "ar-EG", "de-DE"})
  void noCommandDependsOnTheLocale(String tag) throws Exception {
    Path floats =
        Files.writeString(
            folder.resolve("FLOATS.JIR"),
            "func @main() {\n^e:\n%x = div f64 1234.5, 4\nprint %x, %y\nreturn\n}\n");
    List<List<Object>> commands =
        List.of(
            List.of("check", floats),
            List.of("explain", SUM),
            List.of("graph", SUM),
            List.of("opt", "-O", "--remarks", "../examples/collatz.bril"),
            List.of("compile", "-S", "../examples/account.jir"),
            List.of("run", "src/test/jir/reduce/literals.jir", "--", "-1234567"));
    List<Jopt.Result> usual = commands.stream().map(each -> Jopt.run(each.toArray())).toList();
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try {
      assertThat(commands).map(each -> Jopt.run(each.toArray())).isEqualTo(usual);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void tablesThatAreMadeAtTheStartDoNotDependOnItEither() throws IOException {
    List<String> turkish =
        List.of("-Duser.language=tr", "-Duser.country=TR", "-Dfile.encoding=ISO-8859-9");
    assertThat(Jopt.runApart(turkish, "explain", SUM)).isEqualTo(Jopt.run("explain", SUM));
  }

  @Test
  void withoutCcOnlyLinkingFails() throws IOException {
    Native.requireToolchain();
    ProcessBuilder compile = Jopt.process("compile", SUM, "-o", folder.resolve("sum").toString());
    compile.environment().put("PATH", folder.toString());
    assertThat(Jopt.Result.of(compile).err()).contains("cannot run cc", "-S");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void onAnotherMachineOnlyLinkingFails() throws IOException {
    List<String> arm = List.of("-Dos.arch=aarch64");
    Jopt.Result linked = Jopt.runApart(arm, "compile", SUM, "-o", folder.resolve("sum"));
    assertThat(linked.status()).isEqualTo(1);
    assertThat(linked.err()).contains("for Linux on x86-64", "on aarch64", "-S");
    assertThat(Jopt.runApart(arm, "compile", "-S", SUM)).isEqualTo(Jopt.run("compile", "-S", SUM));
  }

  @Test
  void aLinkThatFailsLeavesTheOldExecutableWhole() throws IOException {
    Native.requireToolchain();
    Path output = folder.resolve("-o 'a' $(b) @c");
    assertThat(Jopt.run("compile", SUM, "-o", output).status()).isZero();
    byte[] before = Files.readAllBytes(output);
    Path broken =
        Files.writeString(
            folder.resolve("b.jir"),
            "extern func @nowhere()\nfunc @main() {\n^e:\ncall @nowhere()\nreturn\n}\n");
    assertThat(Jopt.run("compile", broken, "-o", output).err()).contains("@nowhere");
    assertThat(output).hasBinaryContent(before).isExecutable();
    assertThat(folder.toFile().list()).hasSize(2);
    assertThat(Jopt.run("compile", SUM, "-o", folder.resolve("no/such")).err())
        .contains("cannot write", "no such file or folder");
  }
}
