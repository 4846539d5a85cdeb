package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.print.Printer;
import org.jopt.tests.support.Behaviour;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Pipelines;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TausTest {
  private final Editor editor = new Editor(Editor.plain());

  TausTest() throws IOException {}

  @AfterAll
  void stop() {
    editor.close();
  }

  @Test
  void aRemovableClaimIsFadedAndRemovingItFreesItsUser() throws IOException {
    String text = Samples.example("account.jir");
    Buffer buffer = editor.open(text);
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint))
        .singleElement()
        .satisfies(hint -> assertThat(hint.getTags()).containsExactly(DiagnosticTag.Unnecessary))
        .satisfies(hint -> assertThat(hint.getRange().getStart()).isEqualTo(buffer.at("%saves =")));
    assertThat(buffer.hover("g|etfield"))
        .contains("its evidence comes from a claim inside the loop");
    assertThat(buffer.titles("%rate =")).noneMatch(title -> title.startsWith("Hoist"));

    buffer.apply("%saves =", "Remove tau %saves");
    assertThat(buffer.text())
        .isEqualTo(
            text.replaceFirst("  %saves = .*\n", "")
                .replace("%present, %saves", "%present, %checked"));
    buffer.apply("%rate =", "Hoist %rate");
    assertThat(buffer.at("%rate =").getLine()).isLessThan(buffer.at("^test:").getLine());
    assertThat(buffer.titles("return")).noneMatch(title -> title.startsWith("Remove"));
  }

  @Test
  void hoverSaysWhatATauProvesAndWhyAClaimStays() throws IOException {
    Buffer buffer = editor.open(Samples.example("account.jir"));
    assertThat(buffer.hover("%pre|sent, %saves"))
        .contains("Proves: %any is not null, from check.null on line 15");
    assertThat(buffer.hover("tau.has|type")).contains("Removable: ", "(line 17)");
    buffer.replace("hastype %account", "hastype %any");
    assertThat(buffer.hover("tau.has|type"))
        .contains("Stays: the claim is not proved: %any is declared Account (line 13)");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Hint)).isEmpty();
    buffer.replace("hastype %any, Savings", "nonnull null");
    assertThat(buffer.diagnostics(DiagnosticSeverity.Warning))
        .singleElement()
        .satisfies(warning -> assertThat(warning.getMessage().getLeft()).contains("always false"));
  }

  @Test
  void quickFixesGiveTheSameAsThePasses() {
    String text =
        """
        class Animal {
          age: i64
        }

        class Dog extends Animal {
          treats: i64
        }

        func @feed(%pet: Animal, %days: i64) -> i64 {
        ^entry:
          %stray = eq i64 %days, 3
          branch %stray, ^adopt, ^own
        ^adopt:
          %dog = new Dog
          jump ^home
        ^own:
          %barks = check.cast %pet, Dog
          %dog = cast %pet, Dog, %barks
          jump ^home
        ^home:
          %there = check.null %dog
          %eaten = copy i64 1
          jump ^day
        ^day:
          %isDog = tau.hastype %dog, Dog
          %treats = getfield %dog, Dog.treats, %there, %isDog
          %eaten = add i64 %eaten, %treats
          %days = sub i64 %days, 1
          %more = gt i64 %days, 0
          branch %more, ^day, ^fed
        ^fed:
          return %eaten
        }

        func @main(%days: i64) {
        ^entry:
          %rex = new Dog
          %exact = tau.exacttype %rex, Dog
          %there = tau.nonnull %rex
          setfield %rex, Dog.treats, 6, %there, %exact
          %mine = call @feed(%rex, %days)
          %stray = call @feed(%rex, 3)
          print %mine, %stray
          return
        }
        """;
    Buffer buffer = editor.open(text);
    buffer.apply("%isDog =", "Remove tau %isDog");
    buffer.apply("%exact =", "Remove taus in @main");
    buffer.apply("%treats = getfield", "Hoist %treats");
    Program original = Programs.parse(text);
    assertThat(buffer.text())
        .isEqualTo(Printer.print(Pipelines.throughText(original, List.of(Pass.TAUS, Pass.HOIST))))
        .doesNotContain("= tau.hastype", "= tau.nonnull", "= tau.exacttype");
    assertThat(buffer.at("%treats = getfield").getLine()).isLessThan(buffer.at("^day:").getLine());
    for (Program program : List.of(original, Programs.parse(buffer.text()))) {
      assertThat(Behaviour.interpreted(program, List.of("4")))
          .isEqualTo(Behaviour.of(Native.run(program, List.of("4"))))
          .isEqualTo(new Behaviour("25 1\n", 0, ""));
    }
  }
}
