package org.jopt.ir.ui.support;

import java.util.Locale;
import java.util.function.IntBinaryOperator;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Control;

/** The theme's colours. plugin.xml has the light ones and dark.css the dark. */
public enum Colour {
  KEYWORD,
  TYPE,
  VARIABLE,
  LABEL,
  SYMBOL,
  LITERAL,
  STRING,
  COMMENT,
  BACKGROUND,
  TEXT,
  ACCENT,
  SPILL;

  public Color get() {
    return JFaceResources.getColorRegistry().get(Ui.ID + "." + name().toLowerCase(Locale.ROOT));
  }

  /** This colour thinned with the background, down to nothing at strength 0. */
  public Color faded(double strength) {
    return blend(get(), BACKGROUND.get(), strength);
  }

  /** From {@code none} at strength 0 to {@code full} at 1. */
  public static Color blend(Color full, Color none, double strength) {
    IntBinaryOperator mix = (from, to) -> (int) Math.round(from + (to - from) * strength);
    return new Color(
        mix.applyAsInt(none.getRed(), full.getRed()),
        mix.applyAsInt(none.getGreen(), full.getGreen()),
        mix.applyAsInt(none.getBlue(), full.getBlue()));
  }

  /** Keeps a theme's style sheet from painting over a control's colours. */
  public static void keepOwn(Control control) {
    control.setData("org.eclipse.e4.ui.css.disabled", true);
  }

  /** Calls back after a change of colours or fonts, for as long as the control lives. */
  public static void onChange(Control control, Runnable restyle) {
    Debounce once = new Debounce(0, restyle);
    IPropertyChangeListener listener = change -> once.schedule();
    JFaceResources.getColorRegistry().addListener(listener);
    JFaceResources.getFontRegistry().addListener(listener);
    control.addDisposeListener(
        event -> {
          JFaceResources.getColorRegistry().removeListener(listener);
          JFaceResources.getFontRegistry().removeListener(listener);
          once.cancel();
        });
  }
}
