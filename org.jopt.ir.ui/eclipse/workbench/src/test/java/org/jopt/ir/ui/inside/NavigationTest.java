package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.onUi;
import static org.jopt.ir.ui.inside.Workbench.until;

import org.eclipse.search.ui.NewSearchUI;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.Test;

class NavigationTest extends InWorkbench {
  @Test
  void goesToDefinitionsOnF3() throws Exception {
    Editor editor = openExample("account.jir");
    editor.on("@grow(%mine").press("F3");
    eventually(() -> assertThat(editor.lineAtCursor()).startsWith("func @grow"));
    editor.on("Savings, %checked").press("F3");
    eventually(() -> assertThat(editor.lineAtCursor()).startsWith("class Savings"));
  }

  @Test
  void goesToAnAllocationPoint() throws Exception {
    Editor editor = openExample("account.jir");
    editor.on("%mine, 100").press("CTRL+T");
    eventually(() -> assertThat(editor.lineAtCursor()).isEqualTo("%mine = new Savings"));
  }

  @Test
  void marksReadsAndWritesInTheFunctionAlone() throws Exception {
    Editor editor = openExample("account.jir");
    editor.on("%sum = call");
    eventually(() -> assertThat(editor.marked(".write")).containsExactly("%sum"));
    onUi(() -> assertThat(editor.marked(".read")).containsExactly("%sum"));
    editor.on("claim pins");
    eventually(() -> assertThat(editor.marked(".write")).isEmpty());
  }

  @Test
  void listsReferencesInTheSearchView() throws Exception {
    Editor editor = openOutside("sum.jir", example("sum.jir"));
    editor.on("^test:").press("CTRL+SHIFT+G");
    eventually(() -> assertThat(NewSearchUI.getSearchResultView()).isNotNull());
    Control search = Workbench.view(NewSearchUI.SEARCH_VIEW_ID);
    Table table =
        until(
            () ->
                Workbench.all(Table.class, search).stream()
                    .filter(Table::isVisible)
                    .filter(each -> each.getItemCount() > 1)
                    .findAny()
                    .orElseThrow());
    eventually(
        () ->
            assertThat(Workbench.rows(table))
                .containsExactly("9:  jump ^test", "10:  ^test:", "19:  jump ^test"));
    onUi(
        () -> {
          table.setSelection(2);
          Event event = new Event();
          event.item = table.getItem(2);
          table.notifyListeners(SWT.DefaultSelection, event);
        });
    eventually(
        () ->
            assertThat(editor.viewer.getSelectedRange())
                .isEqualTo(new Point(editor.text().lastIndexOf("^test"), 5)));
  }

  @Test
  void linksTheOutlineBothWays() throws Exception {
    Editor editor = openExample("account.jir");
    Control outline = Workbench.view(IPageLayout.ID_OUTLINE);
    Tree tree =
        until(
            () ->
                Workbench.all(Tree.class, outline).stream()
                    .filter(Tree::isVisible)
                    .findAny()
                    .orElseThrow());
    editor.on("%rate = getfield");
    eventually(() -> assertThat(tree.getSelection()[0].getText()).startsWith("^year"));
    onUi(
        () -> {
          tree.setSelection(tree.getItem(3));
          tree.notifyListeners(SWT.Selection, new Event());
        });
    eventually(() -> assertThat(editor.selection()).isEqualTo("@main"));
    editor.replace("func @main", "func @start");
    eventually(() -> assertThat(tree.getItem(3).getText()).startsWith("@start"));
  }
}
