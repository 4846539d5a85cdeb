package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** The forms of {@code main} that Java 25 starts. An older javac compiles them all. */
class LaunchTest {
  @TempDir Path folder;

  /** In the text, {@code #1} prints 1. */
  private Path compile(String text) throws IOException {
    Path source = folder.resolve("A.java");
    Files.writeString(source, text.replaceAll("#(\\d)", "System.out.print($1);"));
    return Javac.compile(folder.resolve("classes"), List.of(source));
  }

  private static void assertPrints(Path input, String expected) throws IOException {
    Program program = Javac.imported(input);
    if (expected.equals("none")) {
      assertThat(program.function("main")).isEmpty();
      return;
    }
    assertThat(Behaviour.interpreted(program, List.of())).isEqualTo(new Behaviour(expected, 0, ""));
    assertThat(Native.run(Pipelines.throughText(program, Pass.optimizing()), List.of()).text())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          123  | class A { static {#1} A() {#2} void main() {#3} }
          1    | class A { private A() {#2} protected static void main() {#1} }
          1    | class A { void main(String[] a) {#1} public static void main() {#2} }
          2    | class A { private void main(String[] a) {#1} void main() {#2} }
          2    | class A { int main(String[] a) {#1 return 0;} void main() {#2} }
          1    | class B { void main(String[] a) {#1} } class A extends B { void main() {#2} }
          2    | abstract class B { void main() {f();} void f() {#1} } class A extends B { void f() {#2} }
          2    | interface I { default void main() {#1} } interface J extends I { default void main() {#2} } class A implements I, J {}
          1    | interface A { static void main() {#1} }
          none | interface I { static void main() {#1} } class A implements I {}
          none | abstract class A { void main() {#1} }
          none | class A { private A() {} void main() {#1} }
          none | class A { A(int n) {} void main(String[] a) {#1} static void main() {#2} }
          none | class A { private static void main(String[] a) {#1} }
          none | class B { public static void main(String[] a) {#1} }
          """)
  void theManifestsClassStartsAsInJava(String expected, String text) throws IOException {
    assertPrints(Jars.of(compile(text), "Main-Class: A"), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1    | class A { void main() {#1} static class Heir extends A { Heir() {#2} } }
          1    | class A { public static void main(String[] a) {#1} } class B { void main() {#2} }
          21   | class B { void main() {#1} } public class A extends B { A() {#2} }
          21   | abstract class B { void main() {#1} } class A extends B { A() {#2} }
          1    | class B { static void main(String[] a) {#1} } public class A extends B { static {#2} }
          none | public class A { void main() {#1} } class B { void main() {#2} }
          """)
  void withoutAManifestTheOnlyMainStarts(String expected, String text) throws IOException {
    assertPrints(compile(text), expected);
  }

  @Test
  void aCompactSourceFilePrintsThroughIo() throws IOException {
    Path classes =
        compile(
            """
            class IO {
              static void print(Object o) {}
              static void println(Object o) {}
              static void println() {}
            }
            final class A {
              enum E { X }
              byte small = -3;
              void main() {
                IO.println("text");
                IO.print(small); IO.print('c'); IO.print(true); IO.print(1L << 40); IO.println();
                IO.println(0.1f); IO.println(
                  half(5)
                );
                IO.println(E.X); IO.println(null);
              }
              double half(int n) { return n / 2.0; }
            }
            """);
    Files.delete(classes.resolve("IO.class"));
    Path compact = classes.resolve("A.class");
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(Files.readAllBytes(compact))
        .accept(
            new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, "IO", "java/lang/IO")), 0);
    Files.write(compact, writer.toByteArray());
    assertPrints(classes, "text\n-3ctrue1099511627776\n0.1\n2.5\nX\nnull\n");
  }
}
