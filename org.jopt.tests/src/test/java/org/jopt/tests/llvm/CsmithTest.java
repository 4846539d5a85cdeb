package org.jopt.tests.llvm;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Random C programs must print the checksum that clang's own build prints. */
class CsmithTest {
  private static final int FIRST = Integer.getInteger("jopt.csmith.first", 1);
  private static final int PROGRAMS = Integer.getInteger("jopt.csmith", 4);
  private static final String FLAGS = "-I/usr/include/csmith";

  /** Some programs run for ever, or nearly. */
  private static final int SECONDS = 2;

  @TempDir Path folder;

  /** The versions and levels take turns. */
  @TestFactory
  Stream<DynamicTest> programs() {
    List<Clang> all = Clang.all();
    return IntStream.range(FIRST, FIRST + PROGRAMS)
        .mapToObj(
            seed -> {
              Clang clang = all.get(seed % all.size());
              return dynamicTest("seed " + seed + " by " + clang, () -> compare(seed, clang));
            });
  }

  private void compare(int seed, Clang clang) {
    Clang.require("/usr/bin/csmith");
    Clang.require("/usr/include/csmith");
    Clang.run(folder, "csmith -o random.c --seed " + seed);
    Path source = folder.resolve("random.c");
    Native.Result expected = clang.reference(folder, FLAGS, source, SECONDS);
    // From -O1 on, clang may turn an endless loop into a crash.
    Assumptions.assumeTrue(expected.status() == 0, "clang's own build does not end, or crashes");
    clang.compare(folder, FLAGS, source, expected);
  }
}
