package org.jopt.tests.llvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jopt.core.ir.Program;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** C programs must do what clang's own build of them does. */
class RealProgramsTest {
  private static final Path SOURCES = Path.of("src/test/c");
  private static final int SECONDS = 100;

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> language() {
    return Stream.of("integers", "floats", "pairs", "memory")
        .flatMap(
            name -> Clang.all().stream().map(clang -> test("language/" + name, clang, List.of())));
  }

  /** Unless the run is thorough, each library gets one of the levels. */
  @TestFactory
  Stream<DynamicTest> libraries() {
    List<String> names = List.of("containers", "font", "hashes", "images");
    List<String> needs =
        List.of(
            "/usr/include/stb",
            "/usr/include/xxhash.h",
            "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    return names.stream()
        .flatMap(
            name ->
                (Clang.THOROUGH
                        ? Clang.all().stream()
                        : Stream.of(Clang.all().get(names.indexOf(name))))
                    .map(clang -> test("libraries/" + name, clang, needs)));
  }

  private DynamicTest test(String name, Clang clang, List<String> needs) {
    Path source = SOURCES.resolve(name + ".c");
    return dynamicTest(
        name + " by " + clang,
        () -> {
          needs.forEach(Clang::require);
          clang.compare(folder, "", source, clang.reference(folder, "", source, SECONDS));
        });
  }

  @TestFactory
  Stream<DynamicTest> objectsLinkWithGccInBothDirections() {
    return Clang.all().stream().map(clang -> dynamicTest(clang.toString(), () -> link(clang)));
  }

  private void link(Clang clang) throws IOException {
    Path source = SOURCES.resolve("interop/side.c").toAbsolutePath();
    String own = "-DOWN=left_ -DOTHER=right_";
    Program program = clang.imported(folder, own, source);
    Clang.run(folder, "cc -O2 -DOWN=right_ -DOTHER=left_ -DMAIN -c -o right.o", source.toString());
    Clang.run(folder, "cc -O2 -c -o left.o " + own, source.toString());
    String expected = linkedWith("right.o");
    // Two of jopt's objects have private names in common, and clang's code trusts extensions.
    clang.compile(folder, "-DOWN=right_ -DOTHER=left_ -DMAIN -c -o clang.o", source);
    build(clang.imported(folder, "-DOWN=right_ -DOTHER=left_ -DMAIN", source), "jopt.o");
    for (Program each : List.of(program, Clang.optimized(program))) {
      build(each, "left.o");
      assertThat(linkedWith("right.o")).isEqualTo(expected);
      assertThat(linkedWith("jopt.o")).isEqualTo(expected);
      // With one register left for an __int128, clang 19's own code departs from the ABI.
      assertThat(linkedWith("clang.o").replaceAll("wide.*", ""))
          .isEqualTo(expected.replaceAll("wide.*", ""));
    }
  }

  private void build(Program program, String object) throws IOException {
    String assembly = X86.checkedAssembly(program, X86.Target.OBJECT);
    SystemCompiler.build(assembly, X86.Target.OBJECT, folder.resolve(object));
  }

  private String linkedWith(String object) {
    Clang.run(folder, "cc -o both left.o", object);
    return Clang.run(folder, "./both");
  }
}
