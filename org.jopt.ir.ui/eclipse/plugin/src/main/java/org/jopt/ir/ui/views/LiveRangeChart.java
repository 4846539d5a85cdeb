package org.jopt.ir.ui.views;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.jopt.ir.ui.server.Protocol;
import org.jopt.ir.ui.support.Colour;
import org.jspecify.annotations.Nullable;

/**
 * A bar for each variable over the lines where it is live. Names and line numbers stay in sight.
 */
final class LiveRangeChart extends Drawing {
  private static final int PAD = 6;
  private static final int LONGEST_NAME = 16;

  private final IntConsumer onLine;
  private List<Protocol.Variable> variables = List.of();
  private Set<Integer> blockStarts = Set.of();
  private int firstLine;
  private int lineCount = 1;
  private int cursorLine = -1;
  private @Nullable String cursorVariable;
  private int namesWidth;
  private int rowHeight = 1;
  private int lineWidth = 1;

  LiveRangeChart(Composite parent, IntConsumer onLine) {
    super(parent);
    this.onLine = onLine;
  }

  void show(Protocol.Registers registers) {
    variables = registers.variables().stream().filter(each -> !each.live().isEmpty()).toList();
    blockStarts =
        registers.blocks().stream()
            .map(block -> block.range().getStart().getLine())
            .collect(Collectors.toSet());
    firstLine = registers.range().getStart().getLine();
    lineCount = Math.max(1, registers.range().getEnd().getLine() - firstLine);
    layOut();
  }

  void mark(@Nullable String variable, int line) {
    cursorVariable = variable;
    cursorLine = line;
    int row = variables.stream().map(Protocol.Variable::name).toList().indexOf(variable);
    int y = row < 0 ? origin().y : row * rowHeight;
    reveal(new Rectangle((line - firstLine) * lineWidth, y, namesWidth + lineWidth, 2 * rowHeight));
  }

  @Override
  Point measure(Rectangle window) {
    Point cell = cell();
    int longest = variables.stream().mapToInt(each -> each.name().length()).max().orElse(0);
    namesWidth = Math.max(4, Math.min(longest, LONGEST_NAME)) * cell.x + 2 * PAD;
    rowHeight = cell.y + 2;
    lineWidth =
        Math.max(cell.x, Math.min(8 * cell.x, (window.width - namesWidth - PAD) / lineCount));
    return new Point(namesWidth + lineCount * lineWidth, (variables.size() + 1) * rowHeight);
  }

  /** Where a line's column starts in the window. */
  int x(int line) {
    return namesWidth + (line - firstLine) * lineWidth - origin().x;
  }

  private int y(int row) {
    return (row + 1) * rowHeight - origin().y;
  }

  private int lineAt(int x) {
    return firstLine
        + Math.min(lineCount - 1, Math.max(0, (x + origin().x - namesWidth) / lineWidth));
  }

  private Optional<Protocol.Variable> variableAt(int y) {
    int row = (y + origin().y) / rowHeight - 1;
    return y >= rowHeight && row < variables.size()
        ? Optional.of(variables.get(row))
        : Optional.empty();
  }

  @Override
  String tipAt(int x, int y) {
    return variableAt(y)
        .map(
            each ->
                (each.name() + ": " + each.type() + "  " + places(each)).strip()
                    + (each.spill() == null ? "" : "\n" + each.spill()))
        .orElse("");
  }

  private static String places(Protocol.Variable variable) {
    return String.join(" ", variable.locations());
  }

  @Override
  void click(int x, int y) {
    if (x >= namesWidth) {
      onLine.accept(lineAt(x));
    } else {
      variableAt(y).ifPresent(each -> onLine.accept(each.range().getStart().getLine()));
    }
  }

  @Override
  void paint(GC gc, Rectangle window) {
    gc.setBackground(Colour.TEXT.faded(0.1));
    gc.fillRectangle(x(cursorLine), 0, lineWidth, window.height);
    gc.setForeground(Colour.TEXT.faded(0.2));
    for (int line = lineAt(0); line <= lineAt(window.width); line++) {
      if (blockStarts.contains(line)) {
        gc.drawLine(x(line), 0, x(line), window.height);
      }
    }
    int first = origin().y / rowHeight;
    int end = Math.min(variables.size(), first + window.height / rowHeight + 1);
    for (int row = first; row < end; row++) {
      paintRow(gc, variables.get(row), y(row), window);
    }
    paintAxis(gc, window);
  }

  private void paintRow(GC gc, Protocol.Variable variable, int y, Rectangle window) {
    boolean isCurrent = variable.name().equals(cursorVariable);
    Colour colour = variable.spill() == null ? Colour.ACCENT : Colour.SPILL;
    String places = places(variable);
    for (Protocol.Lines live : variable.live()) {
      int left = Math.max(namesWidth, x(live.firstLine()) + 1);
      int width = Math.min(window.width + PAD, x(live.lastLine() + 1) - 1) - left;
      if (width > 0) {
        gc.setBackground(colour.faded(isCurrent ? 0.55 : 0.28));
        gc.fillRoundRectangle(left, y + 1, width, rowHeight - 2, PAD, PAD);
        if (gc.stringExtent(places).x + PAD <= width) {
          gc.setForeground(Colour.TEXT.get());
          gc.drawString(places, left + PAD / 2, y + 1, true);
          places = "";
        }
      }
    }
    gc.setBackground(isCurrent ? Colour.ACCENT.faded(0.18) : Colour.BACKGROUND.get());
    gc.fillRectangle(0, y, namesWidth, rowHeight);
    gc.setForeground(Colour.VARIABLE.get());
    String name = variable.name();
    gc.drawString(
        name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME - 1) + "…" : name,
        PAD,
        y + 1,
        true);
  }

  private void paintAxis(GC gc, Rectangle window) {
    gc.setBackground(Colour.TEXT.faded(0.05));
    gc.fillRectangle(0, 0, window.width, rowHeight);
    int room = gc.stringExtent(String.valueOf(firstLine + lineCount)).x + PAD / 2;
    int every =
        IntStream.of(1, 2, 5).filter(step -> step * lineWidth >= room).findFirst().orElse(10);
    gc.setForeground(Colour.TEXT.faded(0.65));
    for (int line = lineAt(namesWidth); line <= lineAt(window.width); line++) {
      String number = String.valueOf(line + 1);
      if ((line + 1) % every == 0) {
        gc.drawString(number, x(line) + (lineWidth - gc.stringExtent(number).x) / 2, 1, true);
      }
    }
    gc.fillRectangle(0, 0, namesWidth - PAD, rowHeight);
    gc.drawString("line", PAD, 1, true);
  }
}
