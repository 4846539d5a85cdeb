package org.jopt.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jopt.tests.support.Jopt;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files the command reads and writes, and what it leaves as it was. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links, /dev/stdout and a shell")
class FilesTest {
  private static final String SLOW =
      "func @main() {\n^entry:\n  %x = add i64 1, 2\n  print %x\n  return\n}\n";
  private static final String FAST = "func @main() {\n^entry:\n  print 3\n  return\n}\n";

  @TempDir Path folder;

  /** Its class file is an input. */
  static final class Empty {}

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Path classFile() throws IOException {
    Path copy = Files.createDirectories(folder.resolve("classes/deep")).resolve("Empty.class");
    try (var original = Empty.class.getResourceAsStream("FilesTest$Empty.class")) {
      Files.copy(original, copy);
    }
    return copy;
  }

  @ParameterizedTest
  @ValueSource(strings = {"import", "opt -O", "graph", "compile -S", "compile -c"})
  void noCommandOverwritesAClassOfItsInputFolder(String command) throws IOException {
    Path original = classFile();
    byte[] before = Files.readAllBytes(original);
    for (Path output :
        List.of(
            original,
            Files.createLink(folder.resolve("hard"), original),
            Files.createSymbolicLink(folder.resolve("soft"), original))) {
      assertThat(run(command, folder.resolve("classes"), output).err()).contains("it is the input");
    }
    assertThat(original).hasBinaryContent(before);
    assertThat(run(command, folder.resolve("classes"), file("classes/out", "")).status()).isZero();
  }

  private static Jopt.Result run(String command, Path input, Path output) {
    return Jopt.run(
        Stream.concat(Stream.of(command.split(" ")), Stream.of(input, "-o", output)).toArray());
  }

  @ParameterizedTest
  @CsvSource({
    "import, b.ll, '.jir, not .ll'",
    "opt -O, b.BRIL, '.jir, not .bril'",
    "opt -O, b.json, '.jir, not .json'",
    "graph, b.jir, 'SVG, not .jir'",
    "compile -S, b.ll, 'assembly, not .ll'",
    "compile, b.jir, 'machine code, not .jir'"
  })
  void nothingIsWrittenUnderTheNameOfAnotherFormat(String command, String name, String reason)
      throws IOException {
    Path output = file(name, "mine");
    Jopt.Result result = run(command, file("a.jir", SLOW), output);
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("this command writes " + reason);
    assertThat(output).hasContent("mine");
  }

  @Test
  void checkAndFmtSearchAFolder() throws IOException {
    classFile();
    file("good.jir", SLOW);
    file("package.json", "{}");
    file(".git/hidden.jir", "oops");
    assertThat(Jopt.run("check", folder)).isEqualTo(new Jopt.Result(0, "", ""));
    Path messy = file("sub/messy.JIR", SLOW.replace("  ", ""));
    assertThat(Jopt.run("fmt", "--check", folder).out()).isEqualTo(messy + "\n");
    List<Path> bad = List.of(file("a.jir", "oops"), file("sub/b.bril", "?"), file("sub/c.ll", "?"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("sub"));
    Jopt.Result result = Jopt.run("check", folder);
    assertThat(result.status()).isOne();
    assertThat(bad).allSatisfy(each -> assertThat(result.err()).contains(each + ":1:1: error"));
    assertThat(Jopt.run("check", link).err()).contains(link.resolve("c.ll") + ":1:1: error");
    assertThat(Jopt.run("check", Files.createDirectory(folder.resolve("empty"))).err())
        .contains("holds no file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "// first\n", "\n"})
  void optimizingInPlaceKeepsLineEndsAndTheMark(String top) throws IOException {
    String clean = Jopt.run("opt", "-O", file("clean.jir", top + SLOW)).out();
    Path saved = file("a.jir", "\uFEFF" + (top + SLOW).replace("\n", "\r\n"));
    assertThat(Jopt.run("opt", "-O", saved).out()).isEqualTo(clean).endsWith(FAST);
    assertThat(run("opt -O", saved, saved).status()).isZero();
    assertThat(Files.readString(saved)).isEqualTo("\uFEFF" + clean.replace("\n", "\r\n"));
  }

  @Test
  void linksStayLinks() throws IOException {
    Path input = file("a.jir", SLOW);
    for (String old : List.of("short", "long".repeat(100))) {
      Path real = file("real.jir", old);
      Path hard = Files.createLink(folder.resolve(old.length() + ".jir"), real);
      assertThat(run("opt -O", input, hard).status()).isZero();
      assertThat(Files.readString(real)).isEqualTo(FAST);
    }
    Path dangling = Files.createSymbolicLink(folder.resolve("soft.jir"), Path.of("new.jir"));
    for (String command : List.of("opt -O", "import")) {
      assertThat(run(command, input, dangling).status()).isZero();
      assertThat(dangling).isSymbolicLink();
    }
    assertThat(Files.readString(folder.resolve("new.jir"))).isEqualTo(SLOW);
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThat(run("import", input, loop).err()).contains("form a loop");
  }

  @Test
  void anExecutableIsWrittenThroughAHardLink() throws IOException {
    Native.requireToolchain();
    Path other = Files.createLink(folder.resolve("other"), file("program", ""));
    assertThat(run("compile", file("a.jir", SLOW), other).status()).isZero();
    assertThat(Native.execute(folder, "./program", List.of()).text()).isEqualTo("3\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/dev/stdout", "/dev/fd/1"})
  void standardOutputThatFillsAFileIsAddedTo(String name) throws IOException {
    Path log = file("log", "before\n");
    ProcessBuilder command = Jopt.process("opt", "-O", file("a.jir", SLOW).toString(), "-o", name);
    command.redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    assertThat(Jopt.Result.of(command).status()).isZero();
    assertThat(Files.readString(log)).isEqualTo("before\n" + FAST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/dev/stdout", "/dev/fd/1", "/dev/stderr"})
  void whatTheShellWritesNextComesAfterTheOutput(String name) throws IOException {
    Path log = file("log", "");
    ProcessBuilder command = Jopt.process("opt", "-O", file("a.jir", SLOW).toString(), "-o", name);
    List<String> words =
        new ArrayList<>(
            List.of("sh", "-c", "{ \"$@\"; echo after; } >\"$0\" 2>&1", log.toString()));
    words.addAll(command.command());
    assertThat(Jopt.Result.of(command.command(words)).status()).isZero();
    assertThat(Files.readString(log)).isEqualTo(FAST + "after\n");
  }

  @Test
  void theLauncherDoesNotReadItsOwnOutput() {
    String script = Path.of("../org.jopt.ir.ide/src/main/sh/launch.sh").toAbsolutePath().toString();
    String ask = "jar=x; source \"$1\"; is_long_job opt -o /dev/stdout || echo short";
    assertThat(Native.execute(folder, "bash -c", List.of(ask, "bash", script)).text())
        .isEqualTo("short\n");
  }

  @Test
  @Timeout(120)
  void beingStoppedLeavesNoTemporaryFile() throws IOException, InterruptedException {
    Native.requireToolchain();
    Path started = folder.resolve("started");
    Path cc = file("bin/cc", "#!/bin/sh\n: >'" + started + "'\nexec sleep 100\n");
    assertThat(cc.toFile().setExecutable(true)).isTrue();
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    ProcessBuilder command =
        Jopt.process("compile", file("a.jir", SLOW).toString(), "-o", scratch + "/program");
    command.command().add(1, "-Djava.io.tmpdir=" + scratch);
    command.environment().compute("PATH", (name, path) -> cc.getParent() + ":" + path);
    Process process = command.redirectError(folder.resolve("err").toFile()).start();
    while (!Files.exists(started)) {
      Thread.sleep(20);
    }
    assertThat(scratch).isNotEmptyDirectory();
    process.toHandle().destroy();
    assertThat(process.waitFor()).isNotZero();
    assertThat(scratch).isEmptyDirectory();
    assertThat(folder.resolve("err")).isEmptyFile();
  }
}
