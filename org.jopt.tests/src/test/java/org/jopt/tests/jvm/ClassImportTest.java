package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.ir.ide.cli.Console;
import org.jopt.ir.ide.cli.Main;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Jopt;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ClassImportTest {
  @TempDir Path folder;

  private static String text(Program program, String function) {
    return Printer.print(program.function(function).orElseThrow(), program.symbols());
  }

  private static void assertPrints(Program program, String expected) {
    Program reread = Pipelines.throughText(program, List.of());
    assertThat(Behaviour.interpreted(reread, List.of())).isEqualTo(new Behaviour(expected, 0, ""));
    assertThat(Native.run(Pipelines.throughText(program, Pass.optimizing()), List.of()).text())
        .isEqualTo(expected);
  }

  private Path jar(String name, Path classes, String... options) {
    List<String> arguments =
        new ArrayList<>(List.of("--create", "--file", folder.resolve(name).toString()));
    arguments.addAll(List.of(options));
    arguments.addAll(List.of("-C", classes.toString(), "."));
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, arguments.toArray(String[]::new)))
        .isZero();
    return folder.resolve(name);
  }

  @Test
  void localsKeepTheirNamesAndEveryCheckIsExplicit() throws IOException {
    Program program =
        Javac.imported(
            Javac.compile(
                folder,
                """
        class A {
          static int f(Object any, int[] cells, Object[] names) {
            int total = 0;
            for (int i = 0; i < 3; i++) total += cells[i] / i;
            for (int j = 0; j < 3; j++) names[j] = (A) any;
            return total;
          }
        }
        """));
    assertThat(text(program, "A.f"))
        .contains(
            "(%any: Object, %cells: i32[], %names: Object[]) -> i32",
            "%total = copy i32 0",
            "%total = add i32 %total, ",
            "%i = add i32 %i, 1",
            "%j = add i32 %j, 1")
        .contains(
            "check.null %cells <4>",
            "check.bounds i32 %i, ",
            "check.zero i32 %i",
            "check.cast %any, A",
            "check.elemtype %names, ",
            "tau.hastype %cells, i32[]");
  }

  @Test
  void anUnknownHierarchyProvesNothing() throws IOException {
    Path classes =
        Javac.compile(
            folder,
            "class Base { int n; } class Heir extends Base {} class User { static int f(Heir h) { return ((Base) h).n; } }");
    assertThat(
            text(
                Pipelines.run(Javac.imported(classes), List.of(Pass.TAUS), remark -> {}), "User.f"))
        .doesNotContain("tau.hastype");
    Program alone =
        Pipelines.throughText(Javac.imported(classes.resolve("User.class")), List.of(Pass.TAUS));
    assertThat(Printer.print(alone))
        .contains(
            "extern class Base {\n  n: i32\n}", "extern class Heir {", "tau.hastype %h, Base");
  }

  @ParameterizedTest
  @ValueSource(strings = {"new Heir[1]", "new Heir[1][]", "new Heir[1][1]"})
  void anArrayOfAnUnknownTypeStopsWithItsName(String array) throws IOException {
    Path classes =
        Javac.compile(
            folder,
            "class Base {} class Heir extends Base {} class A { public static void main(String[] args) { Object o = "
                + array
                + "; System.out.println(o instanceof Base[] || o instanceof Base[][]); } }");
    Files.delete(classes.resolve("Heir.class"));
    Behaviour run = Behaviour.interpreted(Javac.imported(classes), List.of());
    assertThat(run.out()).isEmpty();
    assertThat(run.failure()).contains("Heir.load");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "System.out.println(Math.random());|java.lang.Math.random",
        "new StringBuilder();|java.lang.StringBuilder",
        "System.err.println();|java.lang.System",
        "System.out.println(\"n=\" + args.length);|makeConcatWithConstants",
        "System.out.println(\"a\".length());|java.lang.String.length",
        "System.out.println(new A());|java.lang.Object.toString",
        "System.out.println(new A().hashCode());|java.lang.Object.hashCode",
        "Runnable r = () -> {};|metafactory",
        "try { CharSequence s = \"a\"; s.length(); } catch (Error e) {}|java.lang.String.length",
        "enum E { X } Comparable<E> c = E.X; c.compareTo(E.X);|java.lang.Enum.compareTo",
        "interface I { default void printStackTrace() {} } class X extends Error implements I {} I i = new X(); i.printStackTrace();|Throwable.printStackTrace",
        "try { args[0] = null; } catch (Exception e) { System.out.print(new Error(e)); }|messageOfFailedCheck",
        "new java.io.InvalidClassException(\"a\", \"b\");|java.io.InvalidClassException.new",
        "new java.util.UnknownFormatFlagsException(\"a\");|UnknownFormatFlagsException.new",
        "new AssertionError(1.5);|java.lang.AssertionError.new",
        "new java.io.OutputStream() { public void write(int b) {} };|java.io.OutputStream.new",
        "try { ((AutoCloseable) System.out).close(); } catch (Exception e) {}|java.io.PrintStream.close",
        "System.out.println(java.lang.constant.ConstantDescs.TRUE == null);|ConstantDescs",
        "System.out.println(java.io.ObjectStreamConstants.SUBSTITUTION_PERMISSION == null);|SUBSTITUTION_PERMISSION",
        "class X implements java.util.PrimitiveIterator.OfInt { public int nextInt() { return 1; } public boolean hasNext() { return true; } } java.util.Iterator<?> i = new X(); try { i.next(); } catch (Error e) {}|java.util.Iterator.next",
        "try { args[0] = null; } catch (Exception e) { e.getMessage(); }|getMessage",
        "try { B.n++; } catch (Throwable t) { return; }|exceptionInInitializer"
      })
  void reachingSomethingExternalStopsWithItsName(String statement, String name) throws IOException {
    Program program =
        Javac.imported(
            Javac.compile(
                folder,
                "class B { static int n = 1 / B.n; } class A { public static void main(String[] args) { System.out.println(1); "
                    + statement
                    + " } }"));
    for (Behaviour run :
        List.of(
            Behaviour.interpreted(program, List.of()),
            Behaviour.of(Native.run(program, List.of())))) {
      assertThat(run.out()).isEqualTo("1\n");
      assertThat(run.status()).isOne();
      assertThat(run.failure()).contains(name);
    }
  }

  @ParameterizedTest
  @CsvSource({"Runnable, java.lang.Runnable", "Other, Other"})
  void aTestThatAMissingInterfaceDecidesStops(String tested, String name) throws IOException {
    Path classes =
        Javac.compile(
            folder,
            """
            interface Other {}
            interface Gone extends Runnable, Other { default void run() {} }
            class A implements Gone {
              public static void main(String[] args) {
                Object a = new A();
                System.out.println(a instanceof %s);
              }
            }
            """
                .formatted(tested));
    Program alone = Javac.imported(classes.resolve("A.class"));
    assertThat(Behaviour.interpreted(alone, List.of()).failure()).endsWith("extern type " + name);
    assertThat(Native.run(alone, List.of()).err()).contains("extern type " + name);
  }

  @Test
  void theInitializerOfAMissingSuperclassIsNotPassedOver() throws IOException {
    Path classes =
        Javac.compile(
            folder,
            "class Gone { static { System.out.print(1); } } class A extends Gone { public static void main(String[] a) { System.out.print(2); } }");
    Behaviour run = Behaviour.interpreted(Javac.imported(classes.resolve("A.class")), List.of());
    assertThat(run.out()).isEmpty();
    assertThat(run.failure()).contains("@Gone.ready");
  }

  @Test
  void aStaticThatIsNotFinalStartsWithItsConstantValue() throws IOException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "A", null, "java/lang/Object", null);
    writer.visitField(Opcodes.ACC_STATIC, "n", "J", null, 7L);
    MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "main", "()V", null, null);
    code.visitFieldInsn(Opcodes.GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
    code.visitFieldInsn(Opcodes.GETSTATIC, "A", "n", "J");
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/io/PrintStream", "print", "(J)V", false);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
    assertPrints(Javac.imported(Files.write(folder.resolve("A.class"), writer.toByteArray())), "7");
  }

  @Test
  void aMainClassThatInheritsMainIsInitialized() throws IOException {
    Path classes =
        Javac.compile(
            folder,
            """
        class A { public static void main(String[] args) { System.out.println(2); } }
        class B extends A { static { System.out.println(1); } }
        """);
    assertPrints(Javac.imported(jar("heir.jar", classes, "--main-class", "B")), "1\n2\n");
  }

  @Test
  void onlyItsOwnPackageOverridesAPackagePrivateMethod() throws IOException {
    Map<String, String> sources =
        Map.of(
            "A",
                "package p; public class A { int f() { return 1; } public static void main(String[] args) { for (A a : new A[] {new q.B(), new q.D()}) System.out.print(a.f()); } }",
            "B", "package q; public class B extends p.A { public int f() { return 2; } }",
            "C", "package p; public class C extends A { public int f() { return 3; } }",
            "D", "package q; public class D extends p.C { public int f() { return 4; } }");
    List<Path> files = new ArrayList<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      files.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue()));
    }
    assertPrints(Javac.imported(Javac.compile(folder.resolve("classes"), files)), "14");
  }

  /**
   * A subroutine, a slot that changes its type, a swap on the way round a loop, and false names.
   */
  @Test
  void bytecodeThatJavacWouldNotWriteRunsToo() throws IOException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V1_4, Opcodes.ACC_PUBLIC, "Object", null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
    Label loop = new Label();
    Label print = new Label();
    IntStream.of(Opcodes.ICONST_1, Opcodes.ICONST_2, Opcodes.ICONST_3).forEach(code::visitInsn);
    code.visitVarInsn(Opcodes.ISTORE, 0);
    code.visitLabel(loop);
    code.visitInsn(Opcodes.SWAP);
    code.visitJumpInsn(Opcodes.JSR, print);
    code.visitIincInsn(0, -1);
    code.visitVarInsn(Opcodes.ILOAD, 0);
    code.visitJumpInsn(Opcodes.IFNE, loop);
    code.visitInsn(Opcodes.RETURN);
    code.visitLabel(print);
    code.visitVarInsn(Opcodes.ASTORE, 1);
    code.visitInsn(Opcodes.DUP);
    code.visitFieldInsn(Opcodes.GETSTATIC, "java/lang/System", "out", "Ljava/io/PrintStream;");
    code.visitInsn(Opcodes.SWAP);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/io/PrintStream", "print", "(I)V", false);
    code.visitVarInsn(Opcodes.RET, 1);
    code.visitLocalVariable("a \"name\"\n", "Ljava/lang/String;", null, loop, print, 0);
    code.visitMaxs(0, 0);
    assertPrints(
        Javac.imported(Files.write(folder.resolve("Odd.class"), writer.toByteArray())), "121");
  }

  @Test
  void floatsPrintWithTheFewestDigitsThatReadBack() throws IOException {
    Program program =
        Javac.imported(
            Javac.compile(
                folder,
                """
        class A {
          public static void main(String[] args) {
            for (double x = 5e-324; x < 1e308; x = x * 3.7 + 5e-324) System.out.println(x);
            for (double x = 5e-324; x < 1e308; x *= 8) System.out.println(x);
            System.out.println(2e23 + args.length);
          }
        }
        """));
    Iterator<String> lines = Native.run(program, List.of()).text().lines().iterator();
    DoubleStream.concat(
            DoubleStream.iterate(5e-324, x -> x < 1e308, x -> x * 3.7 + 5e-324),
            DoubleStream.iterate(5e-324, x -> x < 1e308, x -> x * 8))
        .forEach(
            x -> {
              String printed = lines.next();
              assertThat(Double.parseDouble(printed)).isEqualTo(x);
              assertThat(printed)
                  .hasSizeLessThanOrEqualTo(
                      Math.max(Double.toString(x).length(), "9.9E-324".length()));
            });
    assertThat(lines.next()).isEqualTo("2.0E23");
  }

  @Test
  void theManifestChoosesAmongSeveralMains() throws IOException {
    Path classes =
        Javac.compile(
            folder,
            "class A { public static void main(String[] a) { System.out.print(1); } } class B { public static void main(String[] a) { System.out.print(2); } }");
    assertThat(Jopt.run("run", jar("my app.JAR", classes, "--main-class", "B")))
        .isEqualTo(new Jopt.Result(0, "2", ""));
    Path plain = jar("plain.jar", classes);
    assertThat(Jopt.run("run", plain).err()).contains("there is no function @main");
    assertThat(Jopt.run("run", plain, "--only", "A")).isEqualTo(new Jopt.Result(0, "1", ""));
  }

  @Test
  void patternsPickClassesAndMethods() throws IOException {
    Path classes =
        Javac.compile(
            folder,
            "package p; class Alpha { class In {} int f() { return g(); } private int g() { return 1; } } class Far { Far next; }");
    assertThat(Javac.imported(classes, "p.Alpha").functions())
        .map(Function::name)
        .containsExactlyInAnyOrder("p.Alpha.new", "p.Alpha.f", "p.Alpha.g", "p.Alpha$In.new");
    assertThat(Jopt.run("import", classes, "--only", "*.f").out())
        .contains("func @p.Alpha.f(", "extern func @p.Alpha.g(p.Alpha!) -> i32")
        .doesNotContain("Far");
    assertThat(Jopt.run("import", classes, "--only", "p.Alpah").err())
        .contains("no class or method matches p.Alpah; did you mean p.Alpha?");
  }

  @Test
  void aLongImportShowsProgressOnATerminalOnly() throws IOException {
    Path classes =
        Javac.compile(
            folder,
            IntStream.range(0, 600)
                .mapToObj(n -> "void m" + n + "() {}")
                .collect(Collectors.joining(" ", "class A {", "}")));
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(
            Main.run(
                new Console(OutputStream.nullOutputStream(), err, true),
                "import",
                classes.toString()))
        .isZero();
    assertThat(err.toString(StandardCharsets.UTF_8)).contains("500 of 601").endsWith(" \r");
    assertThat(Jopt.run("import", classes).err()).isEmpty();
  }

  @Test
  void badFilesGetAMessage() throws IOException {
    byte[] good =
        Files.readAllBytes(
            Javac.compile(
                    folder,
                    "class A { int f(int[] a) { try { return a[0] + f(a); } finally { a = null; } } }")
                .resolve("A.class"));
    assertThat(Jopt.run("check", Files.writeString(folder.resolve("a.class"), "class A {}")).err())
        .contains("a.class: error: this is not a class file");
    assertThat(Jopt.run("check", Files.write(folder.resolve("a.jar"), good)).err())
        .contains("this is not a jar");
    assertThat(Jopt.run("check", folder.resolve("gone.jar")).err()).contains("no such file");
    assertThat(Jopt.run("check", Jars.of(folder.resolve("empty"))).err())
        .contains("holds no class file");
    Random random = new Random(3);
    for (int round = 0; round < 1_500; round++) {
      byte[] bytes = round < 50 ? Arrays.copyOf(good, random.nextInt(good.length)) : good.clone();
      if (round >= 50) {
        bytes[random.nextInt(bytes.length)] =
            (byte) random.nextInt(random.nextBoolean() ? 256 : 32);
      }
      Jopt.Result result = Jopt.run("import", Files.write(folder.resolve("a.class"), bytes));
      assertThat(result.status()).as("round %d: %s", round, result.err()).isLessThan(2);
    }
  }
}
