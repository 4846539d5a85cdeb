package org.jopt.ir.ui.assist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextUtilities;
import org.eclipse.jface.text.link.LinkedModeModel;
import org.eclipse.jface.text.link.LinkedModeUI;
import org.eclipse.jface.text.link.LinkedPosition;
import org.eclipse.jface.text.link.LinkedPositionGroup;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.texteditor.link.EditorLinkedModeUI;
import org.jopt.ir.ui.support.Positions;

/** Text with LSP's tab stops, which become Eclipse's linked positions. Stop 0 is the exit. */
record Snippet(String text, SortedMap<Integer, List<IRegion>> stops) {
  private static final Pattern SPECIAL =
      Pattern.compile(
          "\\\\(?<escaped>[$}\\\\])|\\$(?<bare>\\d+)|(?<newline>\\r?\\n)"
              + "|\\$\\{(?<stop>\\d+)(?::(?<default>(?:\\\\.|[^\\\\}])*+)|\\|(?<choice>[^,|]*)[^|]*\\|)?}");

  static Snippet plain(String text) {
    return new Snippet(text, new TreeMap<>());
  }

  /** Lines after the first get the delimiter and indentation of the place where it will go. */
  static Snippet parse(String source, IDocument document, int offset) {
    String line = Positions.lineText(document, Positions.at(document, offset).getLine());
    String newline =
        TextUtilities.getDefaultLineDelimiter(document)
            + line.substring(0, line.length() - line.stripLeading().length());
    StringBuilder text = new StringBuilder();
    SortedMap<Integer, List<IRegion>> stops = new TreeMap<>();
    Map<Integer, String> defaults = new HashMap<>();
    Matcher special = SPECIAL.matcher(source);
    while (special.find()) {
      special.appendReplacement(text, "");
      String stop = special.group(special.group("bare") == null ? "stop" : "bare");
      if (stop == null) {
        text.append(special.group("newline") == null ? special.group("escaped") : newline);
        continue;
      }
      String given = special.group(special.group("choice") == null ? "default" : "choice");
      int number = Integer.parseInt(stop);
      String value =
          defaults.computeIfAbsent(
              number, first -> given == null ? "" : given.replaceAll("\\\\([$}\\\\])", "$1"));
      stops
          .computeIfAbsent(number, first -> new ArrayList<>())
          .add(new Region(text.length(), value.length()));
      text.append(value);
    }
    return new Snippet(special.appendTail(text).toString(), stops);
  }

  /** Gives what should be selected afterwards. */
  Point insert(ITextViewer viewer, int offset, int replaced) throws BadLocationException {
    IDocument document = viewer.getDocument();
    document.replace(offset, replaced, text);
    List<IRegion> exits = stops.getOrDefault(0, List.of(new Region(text.length(), 0)));
    int exit = offset + exits.get(0).getOffset();
    if (stops.tailMap(1).isEmpty()) {
      return new Point(exit, 0);
    }
    LinkedModeModel model = new LinkedModeModel();
    for (Map.Entry<Integer, List<IRegion>> stop : stops.tailMap(1).entrySet()) {
      LinkedPositionGroup group = new LinkedPositionGroup();
      for (IRegion place : stop.getValue()) {
        int order = group.isEmpty() ? stop.getKey() : LinkedPositionGroup.NO_STOP;
        group.addPosition(
            new LinkedPosition(document, offset + place.getOffset(), place.getLength(), order));
      }
      model.addGroup(group);
    }
    model.forceInstall();
    LinkedModeUI linked = new EditorLinkedModeUI(model, viewer);
    linked.setExitPosition(viewer, exit, 0, Integer.MAX_VALUE);
    linked.setCyclingMode(LinkedModeUI.CYCLE_NEVER);
    linked.enter();
    IRegion first = linked.getSelectedRegion();
    return new Point(first.getOffset(), first.getLength());
  }
}
