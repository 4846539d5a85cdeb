package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.inUi;
import static org.jopt.ir.ui.inside.Workbench.onUi;
import static org.jopt.ir.ui.inside.Workbench.until;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.text.codemining.LineHeaderCodeMining;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.part.ISetSelectionTarget;
import org.junit.jupiter.api.Test;

class DialogsTest extends InWorkbench {
  private static final String IMPORT = "Import as jopt IR";

  private Shell startImport(IFile file) {
    onUi(
        () ->
            ((ISetSelectionTarget) Workbench.page().showView(IPageLayout.ID_PROJECT_EXPLORER))
                .selectReveal(new StructuredSelection(file)));
    Control explorer = Workbench.view(IPageLayout.ID_PROJECT_EXPLORER);
    Tree tree = inUi(() -> Workbench.all(Tree.class, explorer).get(0));
    eventually(
        () -> {
          ((ISetSelectionTarget) Workbench.page().getActivePart())
              .selectReveal(new StructuredSelection(file));
          assertThat(tree.getSelection()[0].getText()).isEqualTo(file.getName());
        });
    eventually(() -> Workbench.choose(tree.getMenu(), IMPORT));
    return Workbench.dialog(IMPORT);
  }

  @Test
  void importsAndAsksBeforeReplacing() throws Exception {
    IFile old = file("collatz.jir", "// mine\n");
    Shell wizard = startImport(file("collatz.bril", example("collatz.bril")));
    for (String answer : List.of("No", "Yes")) {
      assertThat(old.readString()).isEqualTo("// mine\n");
      Workbench.click(wizard, "Finish");
      Workbench.close(until(() -> wizard.getShells()[0]), answer);
    }
    Editor editor = Editor.active("collatz.jir");
    assertThat(editor.text()).contains("func @main(");
    editor.awaitHints();
  }

  @Test
  void saysWhereAnImportFailed() throws Exception {
    Shell wizard = startImport(file("bad.bril", "@main {\n  x: int = ;\n}\n"));
    Workbench.click(wizard, "Finish");
    assertThat(Workbench.dismiss("Import Failed")).containsPattern("bad.bril:2:\\d+: error");
    Workbench.close(wizard, "Cancel");
    assertThat(project.getLocation().append("bad.jir").toFile()).doesNotExist();
  }

  @Test
  void offersToKeepGoingPastARefusedFunction() throws Exception {
    String source =
        """
        define i32 @fine() {
          ret i32 1
        }
        define void @odd() {
          call void asm "nop", ""()
          ret void
        }
        """;
    Shell wizard = startImport(file("mixed.ll", source));
    for (String answer : List.of("Cancel", "Keep Going")) {
      Workbench.click(wizard, "Finish");
      Shell question = Workbench.dialog("Import the Rest?");
      assertThat(Workbench.words(question))
          .contains("mixed.ll:5:")
          .doesNotContain("--keep-going", "^");
      assertThat(project.getLocation().append("mixed.jir").toFile()).doesNotExist();
      Workbench.close(question, answer);
    }
    assertThat(Workbench.dismiss("Imported with Warnings")).contains("mixed.ll:5:");
    assertThat(Editor.active("mixed.jir").text()).contains("func @fine(", "extern func @odd(");
  }

  @Test
  void makesANewFileThatWorks() {
    Workbench.command("org.eclipse.ui.newWizard", "newWizardId", "org.jopt.ir.ui.newFile");
    Shell wizard = Workbench.dialog("New jopt IR File");
    onUi(
        () -> {
          List<Text> fields = Workbench.all(Text.class, wizard);
          fields.get(0).setText(project.getName());
          fields.get(1).setText("fresh");
        });
    Workbench.close(wizard, "Finish");
    Editor editor = Editor.active("fresh.jir");
    eventually(() -> assertThat(editor.hints()).anyMatch(hint -> hint.contains("→ r")));
  }

  @Test
  void preferencesReachOpenEditors() throws Exception {
    Editor editor = openExample("sum.jir");
    eventually(() -> assertThat(editor.hints()).anyMatch(hint -> hint.contains("last use")));
    eventually(() -> assertThat(editor.minings(LineHeaderCodeMining.class)).isNotEmpty());
    changePreferences("Last uses", "Show lenses above functions");
    eventually(
        () -> assertThat(editor.hints()).isNotEmpty().noneMatch(hint -> hint.contains("last use")));
    eventually(() -> assertThat(editor.minings(LineHeaderCodeMining.class)).isEmpty());
    changePreferences("Restore Defaults");
    eventually(() -> assertThat(editor.hints()).anyMatch(hint -> hint.contains("last use")));
  }

  private static void changePreferences(String... buttons) {
    Workbench.command(
        "org.eclipse.ui.window.preferences", "preferencePageId", "org.jopt.ir.ui.preferences");
    Shell dialog = Workbench.dialog("Preferences");
    Stream.of(buttons).forEach(button -> Workbench.click(dialog, button));
    Workbench.close(dialog, "Apply and Close");
  }
}
