package org.jopt.ir.ui.editor;

import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.reconciler.IReconcilingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the Generic Editor from folding by indentation and marking by spelling, which it does
 * unless a reconciler is registered. {@link Folding} and {@link Occurrences} ask the server
 * instead.
 */
public final class NoGuessing implements IReconciler {
  public NoGuessing() {}

  @Override
  public void install(ITextViewer viewer) {
    // Being registered is all that it takes.
  }

  @Override
  public void uninstall() {
    // Nothing was installed.
  }

  @Override
  public @Nullable IReconcilingStrategy getReconcilingStrategy(String contentType) {
    return null;
  }
}
