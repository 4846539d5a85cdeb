package org.jopt.tests.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jopt.core.jvm.Jvm;
import org.jopt.core.source.Diagnostic;
import org.jopt.ir.document.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Too many ancestors give one error, at the class where the count passes the limit. */
class AncestryTest {
  private static final String LIMIT =
      " passes the limit of 500 classes and interfaces in one class's ancestry";

  @TempDir Path folder;

  private static String each(int count, String separator, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(separator));
  }

  private static List<String> messages(Document document) {
    return document.diagnostics().stream().map(Diagnostic::message).toList();
  }

  private static List<String> messages(String text) {
    return messages(Document.read("f.jir", text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"class", "interface"})
  void aLongChainInEitherOrder(String kind) {
    IntFunction<String> link =
        n -> kind + " C" + n + (n == 0 ? "" : " extends C" + (n - 1)) + " {\n}\n";
    assertThat(messages(each(20_000, "", link))).containsExactly("C499" + LIMIT);
    assertThat(messages(each(2_000, "", n -> link.apply(1_999 - n))))
        .containsExactly("C499" + LIMIT);
  }

  @Test
  void aLongCycle() {
    assertThat(
            messages(
                each(2_000, "", n -> "class C%d extends C%d {\n}\n".formatted(n, (n + 1) % 2_000))))
        .singleElement()
        .asString()
        .endsWith(LIMIT);
  }

  @Test
  void anAncestorCountsOnceHoweverManyPathsLeadToIt() {
    IntFunction<String> level =
        n ->
            "interface A%1$d extends A%2$d, B%2$d {\n}\ninterface B%1$d extends A%2$d, B%2$d {\n}\n"
                .formatted(n + 1, n);
    String top = "interface A0 {\n}\ninterface B0 {\n}\n";
    assertThat(messages(top + each(249, "", level))).isEmpty();
    assertThat(messages(top + each(900, "", level)))
        .containsExactly("A250" + LIMIT, "B250" + LIMIT);
  }

  @Test
  void aWideClassIsRefusedUntilAnEditNarrowsIt() {
    String interfaces = each(499, "", n -> "interface I" + n + " {\n}\n");
    String wide = "class Wide implements " + each(499, ", ", n -> "I" + n) + " {\n}\n";
    String heir = "class Heir extends Wide {\n  n: Missing\n}\n";
    Document document = Document.read("f.jir", interfaces + wide + heir);
    assertThat(messages(document)).containsExactly("Wide" + LIMIT);
    String narrowed = interfaces + wide.replace("I0, I1, ", "") + heir;
    assertThat(messages(document.withLines(narrowed.lines().toList())))
        .singleElement()
        .asString()
        .startsWith("type Missing does not exist");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void classFilesAreRefusedBeforeAnyMethodIsImported(boolean interfaces) throws IOException {
    for (int n = 0; n < 600; n++) {
      String parent = n == 0 ? null : "C%03d".formatted(n - 1);
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      writer.visit(
          Opcodes.V17,
          interfaces ? Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT : 0,
          "C%03d".formatted(n),
          null,
          interfaces || parent == null ? "java/lang/Object" : parent,
          interfaces && parent != null ? new String[] {parent} : null);
      MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "f", "()V", null, null);
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 0);
      Files.write(folder.resolve(n + ".class"), writer.toByteArray());
    }
    List<Integer> imported = new ArrayList<>();
    assertThat(Jvm.read(folder, List.of(), (done, all) -> imported.add(done)).diagnostics())
        .map(Diagnostic::message)
        .containsExactly("C499" + LIMIT);
    assertThat(imported).isEmpty();
  }

  @Test
  void anInterfaceForArraysHasNoMethodsAndOnlySuchParents() {
    assertThat(
            messages(
                """
                class A for arrays {
                }
                interface Plain {
                }
                interface I extends Plain for arrays {
                  method f()
                }
                """))
        .containsExactly(
            "only an interface can be `for arrays`",
            "arrays would implement Plain too, so it must be `for arrays`",
            "arrays have no methods, so their interfaces declare none");
  }
}
