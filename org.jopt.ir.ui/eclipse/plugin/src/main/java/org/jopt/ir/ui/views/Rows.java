package org.jopt.ir.ui.views;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.jface.viewers.ViewerComparator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;

/** A table whose rows lead to the editor. A click on a heading sorts by that column. */
final class Rows<T> {
  private static final int WIDEST_COLUMN = 320;

  private final Class<T> type;
  private final TableViewer table;
  private List<T> rows = List.of();

  Rows(Composite parent, Class<T> type, Consumer<T> onSelect) {
    this.type = type;
    table = new TableViewer(parent, SWT.SINGLE | SWT.FULL_SELECTION | SWT.VIRTUAL);
    table.setUseHashlookup(true);
    table.setContentProvider(ArrayContentProvider.getInstance());
    control().setHeaderVisible(true);
    // Unlike the viewer's listeners, this one hears only of the user's choices.
    control()
        .addListener(
            SWT.Selection,
            event -> {
              if (event.item != null && event.item.getData() != null) {
                onSelect.accept(type.cast(event.item.getData()));
              }
            });
  }

  Table control() {
    return table.getTable();
  }

  Rows<T> names(String heading, String tip, Function<T, List<String>> cell) {
    return column(heading, tip, row -> String.join(" ", cell.apply(row)));
  }

  <V extends Comparable<V>> Rows<T> column(String heading, String tip, Function<T, V> cell) {
    TableViewerColumn viewer = new TableViewerColumn(table, SWT.NONE);
    viewer.setLabelProvider(
        ColumnLabelProvider.createTextProvider(row -> cell.apply(type.cast(row)).toString()));
    TableColumn column = viewer.getColumn();
    column.setText(heading);
    column.setToolTipText(tip);
    column.addListener(SWT.Selection, event -> sort(column, Comparator.comparing(cell)));
    return this;
  }

  private void sort(TableColumn column, Comparator<T> ascending) {
    boolean flip = control().getSortColumn() == column && control().getSortDirection() == SWT.UP;
    Comparator<T> order = flip ? ascending.reversed() : ascending;
    control().setSortColumn(column);
    control().setSortDirection(flip ? SWT.DOWN : SWT.UP);
    table.setComparator(
        new ViewerComparator() {
          @Override
          public int compare(Viewer viewer, Object left, Object right) {
            return order.compare(type.cast(left), type.cast(right));
          }
        });
  }

  void show(List<T> fresh) {
    rows = fresh;
    table.setInput(fresh);
    GC gc = new GC(control());
    for (int index = 0; index < control().getColumnCount(); index++) {
      TableColumn column = control().getColumn(index);
      ColumnLabelProvider labels = (ColumnLabelProvider) table.getLabelProvider(index);
      String longest =
          fresh.stream()
              .map(labels::getText)
              .max(Comparator.comparingInt(String::length))
              .orElse("");
      int width = Math.max(gc.stringExtent(longest).x, gc.stringExtent(column.getText()).x + 8);
      column.setWidth(Math.min(WIDEST_COLUMN, width + 18));
    }
    gc.dispose();
  }

  void mark(Predicate<T> isAtCursor) {
    table.setSelection(
        new StructuredSelection(rows.stream().filter(isAtCursor).limit(1).toList()), true);
  }
}
