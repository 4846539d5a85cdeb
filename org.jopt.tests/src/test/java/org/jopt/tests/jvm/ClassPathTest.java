package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jopt.tests.support.Jopt;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Of several files for one class, the import takes the one that {@code java} takes. */
class ClassPathTest {
  private static final String MAIN =
      "class M { public static void main(String[] a) { System.out.print(V.v()); } }";

  @TempDir Path folder;

  /** Each version has a class that no other has. */
  private void version(String place, String number, String more) throws IOException {
    String text =
        "class V { static int v() { return V%1$s.v(); } } class V%1$s { static int v() { return %1$s; } }";
    Path source = Files.writeString(folder.resolve("V.java"), text.formatted(number) + more);
    Javac.compile(folder.resolve("classes").resolve(place), List.of(source));
  }

  @ParameterizedTest
  @CsvSource({
    "Multi-Release: true, 9 11 10, 11",
    "multi-release: TRUE, 17 999, 17",
    "Multi-Release: true, 7 011 999, 1",
    "Multi-Release: true, 8, 8",
    "Multi-Release: false, 11, 1",
    "Created-By: a test, 11, 1"
  })
  void aJarHasVersionsIfItsManifestSaysSo(String attribute, String versions, String expected)
      throws IOException {
    version("", "1", MAIN);
    for (String number : versions.split(" ")) {
      version("META-INF/versions/" + number, number, "");
    }
    Path classes = folder.resolve("classes");
    Path jar = Jars.of(classes, "Main-Class: M", attribute);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    assertThat(Native.execute(folder, "env", List.of(java, "-jar", jar.toString())).text())
        .isEqualTo(expected);
    assertThat(Jopt.run("run", jar)).isEqualTo(new Jopt.Result(0, expected, ""));
    assertThat(Jopt.run("run", classes)).isEqualTo(new Jopt.Result(0, "1", ""));
  }

  @Test
  void aClassAtItsOwnPlaceWinsOverStrayCopies() throws IOException {
    version("Backup", "2", "");
    version("Copy", "3", "");
    version("", "1", MAIN);
    assertThat(Jopt.run("run", folder.resolve("classes"))).isEqualTo(new Jopt.Result(0, "1", ""));
  }

  @Test
  void strayCopiesMustAgree() throws IOException {
    version("a", "2", MAIN);
    version("b", "2", MAIN);
    assertThat(Jopt.run("run", folder.resolve("classes")).out()).isEqualTo("2");
    version("c", "3", "");
    assertThat(Jopt.run("run", folder.resolve("classes")).err())
        .contains("a/V.class and c/V.class are different versions of V");
  }
}
