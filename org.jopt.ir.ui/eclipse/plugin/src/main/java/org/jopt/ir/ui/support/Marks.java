package org.jopt.ir.ui.support;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.jface.text.source.IAnnotationModelExtension2;
import org.eclipse.jface.text.source.ISourceViewer;

/** A set of annotations that is replaced as a whole. */
public final class Marks {
  private final IAnnotationModelExtension model;
  private Annotation[] shown = {};

  public Marks(IAnnotationModel model) {
    this.model = (IAnnotationModelExtension) model;
  }

  public <T> void show(
      List<T> items, Function<T, Annotation> annotation, Function<T, IRegion> region) {
    Map<Annotation, Position> fresh = new HashMap<>();
    for (T item : items) {
      IRegion place = region.apply(item);
      fresh.put(annotation.apply(item), new Position(place.getOffset(), place.getLength()));
    }
    model.replaceAnnotations(shown, fresh);
    shown = fresh.keySet().toArray(Annotation[]::new);
  }

  /** All annotations that touch a region, whoever made them. */
  public static List<Annotation> at(ISourceViewer viewer, IRegion region) {
    List<Annotation> found = new ArrayList<>();
    if (viewer.getAnnotationModel() instanceof IAnnotationModelExtension2 all) {
      all.getAnnotationIterator(region.getOffset(), region.getLength(), true, true)
          .forEachRemaining(found::add);
    }
    return found;
  }

  public void clear() {
    model.replaceAnnotations(shown, Map.of());
    shown = new Annotation[0];
  }
}
