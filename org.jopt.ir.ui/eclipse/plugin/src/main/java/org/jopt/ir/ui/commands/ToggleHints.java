package org.jopt.ir.ui.commands;

import java.util.Map;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.commands.IElementUpdater;
import org.eclipse.ui.menus.UIElement;
import org.jopt.ir.ui.support.Settings;
import org.jopt.ir.ui.support.Ui;
import org.jspecify.annotations.Nullable;
import org.osgi.service.prefs.BackingStoreException;

/** Shows or hides the register state in all editors. */
public final class ToggleHints extends AbstractHandler implements IElementUpdater {
  private static final String COMMAND = Ui.ID + ".toggleHints";

  private final IPropertyChangeListener listener =
      change ->
          Ui.later(
              () ->
                  PlatformUI.getWorkbench()
                      .getService(ICommandService.class)
                      .refreshElements(COMMAND, null));

  public ToggleHints() {
    Settings.STORE.addPropertyChangeListener(listener);
  }

  @Override
  public @Nullable Object execute(ExecutionEvent event) {
    Settings.STORE.setValue(Settings.HINTS, !Settings.STORE.getBoolean(Settings.HINTS));
    try {
      InstanceScope.INSTANCE.getNode(Ui.ID).flush();
    } catch (BackingStoreException failure) {
      Ui.log("Cannot save jopt's preferences", failure);
    }
    return null;
  }

  @Override
  @SuppressWarnings("rawtypes") // As Eclipse declares it.
  public void updateElement(UIElement element, Map parameters) {
    element.setChecked(Settings.STORE.getBoolean(Settings.HINTS));
  }

  @Override
  public void dispose() {
    Settings.STORE.removePropertyChangeListener(listener);
  }
}
