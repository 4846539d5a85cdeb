package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.inUi;
import static org.jopt.ir.ui.inside.Workbench.onUi;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.dialogs.TrayDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;
import org.jopt.ir.ui.manual.ManualView;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HelpTest extends InWorkbench {
  private static Control choose(String label) {
    eventually(() -> Workbench.choose(Workbench.open("Help"), label));
    eventually(() -> assertThat(Workbench.page().findView(ManualView.ID)).isNotNull());
    return Workbench.view(ManualView.ID);
  }

  private static StyledText page(Control view) {
    return inUi(() -> Workbench.all(StyledText.class, view).get(0));
  }

  private static void follow(StyledText page, String link) {
    eventually(() -> assertThat(page.getText()).contains(link));
    onUi(
        () -> {
          Point place = page.getLocationAtOffset(page.getText().indexOf(link) + 1);
          page.notifyListeners(SWT.MouseUp, Workbench.mouse(place.x + 1, place.y + 4));
        });
  }

  @AfterEach
  void closeManual() {
    onUi(() -> Workbench.page().hideView(Workbench.page().findView(ManualView.ID)));
  }

  @Test
  void contentsLeadToPagesWithTheirTables() {
    StyledText page = page(choose("Help Contents"));
    follow(page, "In Eclipse");
    eventually(
        () ->
            assertThat(page.getText())
                .contains("Ctrl+Shift+F\nOn macOS: Cmd+Shift+F\nDoes: formats\n")
                .doesNotContain("|---"));
  }

  @Test
  void searchLeadsToASection() {
    Control view = choose("Search");
    onUi(() -> Workbench.all(Text.class, view).get(0).setText("five CRASHES"));
    StyledText page = page(view);
    follow(page, "In Eclipse: The server");
    eventually(() -> assertThat(page.getLine(page.getTopIndex())).isEqualTo("The server"));
  }

  @Test
  void contextHelpIsThePageOnEclipse() {
    StyledText page = page(choose("Show Context Help"));
    eventually(() -> assertThat(page.getText()).startsWith("In Eclipse"));
  }

  @Test
  void offersNoHelpThatIsNotThere() {
    List<String> labels =
        inUi(
            () ->
                Stream.of(Workbench.open("Help").getItems())
                    .map(item -> item.getText().replaceAll("&|\t.*", ""))
                    .filter(label -> !label.isEmpty())
                    .toList());
    assertThat(labels)
        .containsExactly(
            "Help Contents",
            "Search",
            "Show Context Help",
            "Show Active Keybindings...",
            "About Eclipse Platform");
    assertThat(TrayDialog.isDialogHelpAvailable()).isFalse();
  }
}
