package org.jopt.ir.ui.editor;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextPresentationListener;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.jopt.ir.ui.server.Problems;
import org.jopt.ir.ui.support.Colour;
import org.jopt.ir.ui.support.Marks;

/** Thins the colours of text that could go: proved claims, unused values, unreachable blocks. */
final class Fading implements ITextPresentationListener {
  private static final double STRENGTH = 0.5;

  private final SourceViewer viewer;

  /** The annotations' own positions, which move with the text. */
  private List<Position> faded = List.of();

  Fading(SourceViewer viewer) {
    this.viewer = viewer;
  }

  /** Fades what is needless in this region, and recolours only what that changes. */
  void refresh(IRegion region) {
    Set<Position> before = new HashSet<>(faded);
    faded =
        Marks.at(viewer, region).stream()
            .filter(Problems.Needless.class::isInstance)
            .map(viewer.getAnnotationModel()::getPosition)
            .filter(Objects::nonNull)
            .toList();
    Set<Position> after = new HashSet<>(faded);
    Stream.concat(before.stream(), after.stream())
        .filter(place -> !place.isDeleted() && before.contains(place) != after.contains(place))
        .forEach(this::recolour);
  }

  private void recolour(Position place) {
    int length = Math.min(place.length, viewer.getDocument().getLength() - place.offset);
    if (length > 0) {
      viewer.invalidateTextPresentation(place.offset, length);
    }
  }

  @Override
  public void applyTextPresentation(TextPresentation presentation) {
    IRegion extent = presentation.getExtent();
    if (extent == null || faded.isEmpty()) {
      return;
    }
    int base = extent.getOffset();
    BitSet needless = within(extent);
    List<StyleRange> plain = new ArrayList<>();
    addFaded(new StyleRange(base, extent.getLength(), null, null), needless, base, plain);
    List<StyleRange> words = new ArrayList<>();
    presentation
        .getNonDefaultStyleRangeIterator()
        .forEachRemaining(word -> addFaded(word, needless, base, words));
    presentation.mergeStyleRanges(plain.toArray(StyleRange[]::new));
    presentation.mergeStyleRanges(words.toArray(StyleRange[]::new));
  }

  /** Counted from the start of the region. A block and a line in it fade only once. */
  private BitSet within(IRegion region) {
    BitSet needless = new BitSet();
    for (Position place : faded) {
      int from = Math.max(0, place.offset - region.getOffset());
      int to = Math.min(region.getLength(), place.offset + place.length - region.getOffset());
      if (from < to && !place.isDeleted()) {
        needless.set(from, to);
      }
    }
    return needless;
  }

  private void addFaded(StyleRange style, BitSet needless, int base, List<StyleRange> result) {
    StyledText widget = viewer.getTextWidget();
    int end = style.start + style.length - base;
    int from = needless.nextSetBit(Math.max(0, style.start - base));
    while (from >= 0 && from < end) {
      int to = Math.min(end, needless.nextClearBit(from));
      Color full = Objects.requireNonNullElse(style.foreground, widget.getForeground());
      Color thin = Colour.blend(full, widget.getBackground(), STRENGTH);
      result.add(new StyleRange(base + from, to - from, thin, null));
      from = needless.nextSetBit(to);
    }
  }
}
