package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.jopt.core.ir.Opcode;
import org.jopt.core.source.Excerpt;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.actions.Actions;
import org.jopt.ir.ide.cards.HintKind;
import org.jopt.ir.ide.cards.Hints;
import org.jopt.ir.ide.cards.Hovers;
import org.jopt.ir.ide.cards.Opportunity;
import org.jopt.ir.ide.view.DocumentView;
import org.jopt.ir.ide.view.FunctionView;
import org.junit.jupiter.api.Test;

/** After any edits and cancellations, a document shows what it would if it were opened anew. */
class FreshnessTest {
  private static final int EDITS = Integer.getInteger("jopt.edits", 25);
  private static final String CALLS =
      """
      const @pair = block 0 (3, 4)
      func @inner(%x: i64) -> i64 {
      ^entry:
        %y = field i64 @pair, 1
        %z = mul i64 %x, %y
        print %z
        return %z
      }
      func @middle(%x: i64) -> i64 {
      ^entry:
        %y = call @inner(%x)
        return %y
      }
      func @outer(%n: i64) {
      ^entry:
        %i = copy i64 0
        jump ^loop
      ^loop:
        %k = call @middle(%n)
        %i = add i64 %i, %k
        %more = lt i64 %i, 9
        branch %more, ^loop, ^done
      ^done:
        return
      }
      """;

  @Test
  void callersFollowTheirCallees() {
    check(CALLS);
  }

  @Test
  void keptLinesShowTheSameAfterLinesComeAndGoAboveThem() {
    DocumentView view = new DocumentView(Document.read("a.jir", CALLS));
    for (String start :
        List.of(
            "%j = copy i64 1\n  %i = copy i64 %j",
            "jump ^new\n^new:\n  %i = copy i64 0", "%i = copy i64 ,", "", "%i = copy i64 0")) {
      Object bound = loopBound(view);
      String text = CALLS.replace("%i = copy i64 0", start);
      List<String> lines = SourceFile.splitLines(text);
      view = view.withLines(lines);
      assertThat(loopBound(view)).as("a literal that was not parsed again").isSameAs(bound);
      assertThat(shown(view, lines.size()))
          .as(text)
          .isEqualTo(shown(new DocumentView(Document.read("a.jir", text)), lines.size()));
    }
  }

  private static Object loopBound(DocumentView view) {
    return view.functionNamed("@outer")
        .function()
        .instructions()
        .filter(each -> each.opcode() == Opcode.LT)
        .findFirst()
        .orElseThrow()
        .value(1);
  }

  @Test
  void readsFollowTheirData() throws IOException {
    check(Samples.example("settings.jir"));
  }

  @Test
  void cancellingStopsTheSearchForActionsAndSpoilsNothing() {
    int lines = SourceFile.splitLines(CALLS).size();
    List<String> undisturbed = shown(new DocumentView(Document.read("a.jir", CALLS)), lines);
    for (int line = 1; line < lines - 1; line++) {
      DocumentView view = new DocumentView(Document.read("a.jir", CALLS));
      assertThat(isCancelledAt(view, line)).as("line %d", line).isTrue();
      assertThat(shown(view, lines)).isEqualTo(undisturbed);
    }
  }

  @Test
  void aViewLetsGoOfTheTextThatWasEdited() {
    DocumentView view = new DocumentView(Document.read("a.jir", CALLS));
    view.functionNamed("@outer").survey();
    WeakReference<Excerpt> edited =
        new WeakReference<>(view.functionNamed("@outer").function().origin().excerpt());
    Object untouched = view.functionNamed("@inner").facts();
    view = view.withLines(SourceFile.splitLines("data @new = i8 1\n" + CALLS.replace("9", "8")));
    view = view.withLines(SourceFile.splitLines("data @new = i8 2\n" + CALLS.replace("9", "8")));
    System.gc();
    assertThat(edited.get()).isNull();
    assertThat(view.functionNamed("@inner").facts()).isSameAs(untouched);
  }

  private static void check(String text) {
    Random random = new Random(1);
    List<String> original = SourceFile.splitLines(text);
    DocumentView view = new DocumentView(Document.read("a.jir", text));
    shown(view, original.size());
    int cancelled = 0;
    for (int edit = 0; edit < EDITS; edit++) {
      List<String> lines = new ArrayList<>(original);
      int line = random.nextInt(lines.size());
      switch (random.nextInt(6)) {
        case 0 -> lines.remove(line);
        case 1 -> lines.add(line, lines.get(line));
        case 2 -> lines.add(line, "");
        case 3 -> lines.set(line, lines.get(line).replaceFirst("[%^]", "$0q"));
        case 4 -> lines.set(line, lines.get(line) + " ,");
        default -> lines.set(line, lines.get(line).replaceFirst("\\b\\d\\b", "7"));
      }
      view = view.withLines(lines);
      cancelled += isCancelledAt(view, random.nextInt(lines.size())) ? 1 : 0;
      String edited = String.join("\n", lines);
      assertThat(shown(view, lines.size()))
          .as(edited)
          .containsExactlyElementsOf(
              shown(new DocumentView(Document.read("a.jir", edited)), lines.size()));
    }
    assertThat(cancelled).as("edits whose actions were cancelled half-way").isPositive();
  }

  private static boolean isCancelledAt(DocumentView view, int line) {
    Thread.currentThread().interrupt();
    try {
      Actions.at(view, line);
      return false;
    } catch (CancellationException expected) {
      // What it had worked out so far stays in the view.
      return true;
    } finally {
      Thread.interrupted();
    }
  }

  private static List<String> shown(DocumentView view, int lineCount) {
    List<String> shown = new ArrayList<>();
    SourceFile source = view.document().source();
    view.document()
        .diagnostics()
        .forEach(each -> shown.add(source.locate(each.origin()) + each.message()));
    for (FunctionView function : view.functions()) {
      Opportunity.in(function).forEach(each -> shown.add(each.toString()));
      Hints.of(function, 0, lineCount, EnumSet.allOf(HintKind.class))
          .forEach(each -> shown.add(source.locate(each.code()) + each.text()));
    }
    for (int line = 0; line < lineCount; line++) {
      for (int column : new int[] {0, 3}) {
        Hovers.at(view, line, column).ifPresent(each -> shown.add(each.card().toPlainText()));
      }
      Actions.at(view, line).forEach(each -> shown.add(each.title()));
    }
    return shown;
  }
}
