package org.jopt.tests.llvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jopt.core.ir.Program;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The linker, the loader and the C library must see of imported C what they see of clang's build.
 */
class PlatformTest {
  private static final Path SOURCES = Path.of("src/test/c/platform").toAbsolutePath();
  private static final int SECONDS = 20;

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> programs() {
    return Stream.of("allocator", "hooks", "process", "routines", "signals", "attributes")
        .flatMap(
            name ->
                Clang.all().stream()
                    .map(clang -> dynamicTest(name + " by " + clang, () -> compare(name, clang))));
  }

  private void compare(String name, Clang clang) {
    Path source = SOURCES.resolve(name + ".c");
    String flags = "-fno-builtin";
    clang.compare(
        folder, flags, source, Clang.all().get(0).reference(folder, flags, source, SECONDS));
  }

  @TestFactory
  Stream<DynamicTest> sharedLibraries() {
    return Clang.all().stream().map(clang -> dynamicTest(clang.toString(), () -> share(clang)));
  }

  private void share(Clang clang) throws IOException {
    Path source = SOURCES.resolve("library.c");
    clang.compile(folder, "-fPIC -c -o library.o", source);
    Files.writeString(folder.resolve("elsewhere.c"), "int elsewhere(void) { return 20; }");
    Clang.run(folder, "cc -fPIC -c elsewhere.c");
    linkLibrary();
    String user = SOURCES.resolve("user.c").toString();
    Clang.run(folder, "cc -o movable", user, "./library.so");
    Clang.run(folder, "cc -fno-pic -no-pie -o fixed", user, "./library.so");
    Clang.run(
        folder, "cc -rdynamic -pthread -o host", SOURCES.resolve("host.c").toString(), "-ldl");
    List<String> expected = outputs();
    assertThat(expected.get(0)).contains("34 34, asked 134002", "one address: 1 1");
    assertThat(expected.get(2)).contains("secret 0", "elsewhere 0", "asked 103002");

    build(clang.imported(folder, "", SOURCES.resolve("host.c")), X86.Target.EXECUTABLE, "host");
    Program library = clang.imported(folder, "-fPIC", source);
    for (Program each : List.of(library, Clang.optimized(library))) {
      build(each, X86.Target.OBJECT, "library.o");
      linkLibrary();
      assertThat(outputs()).isEqualTo(expected);
    }
  }

  private void linkLibrary() {
    Clang.run(folder, "cc -shared -Wl,--fatal-warnings -o library.so library.o elsewhere.o");
  }

  private List<String> outputs() {
    return Stream.of("./movable", "./fixed", "./host")
        .map(each -> Clang.run(folder, each))
        .toList();
  }

  @Test
  void retainedDataOutlivesTheLinkersCollection() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("mark.c"),
            "__attribute__((used, retain)) static const char mark[] = \"made by a test\";\nint main(void) {}");
    build(Clang.all().get(0).imported(folder, "", source), X86.Target.OBJECT, "mark.o");
    Clang.run(folder, "cc -Wl,--gc-sections -o mark mark.o");
    assertThat(Native.execute(folder, "grep -c 'made by a test' mark", List.of()).text())
        .isEqualTo("1\n");
  }

  private void build(Program program, X86.Target target, String name) throws IOException {
    SystemCompiler.build(X86.checkedAssembly(program, target), target, folder.resolve(name));
  }
}
