package org.jopt.ir.ui.assist;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.jface.text.IEditingSupportRegistry;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.ITextViewerExtension;
import org.eclipse.jface.text.ITextViewerExtension5;
import org.eclipse.jface.text.IViewportListener;
import org.eclipse.jface.text.IWidgetTokenOwner;
import org.eclipse.jface.text.IWidgetTokenOwnerExtension;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.jopt.ir.ui.editor.JirEditor;
import org.jspecify.annotations.Nullable;

/**
 * A viewer for popups to attach to. Eclipse closes them whenever the top pixel changes, which it
 * does as a lens makes room for itself. This viewer reports only the user's own scrolling.
 */
final class SteadyViewer implements InvocationHandler {
  private static final Class<?>[] ROLES = {
    ITextViewer.class, ITextViewerExtension.class, ITextViewerExtension5.class,
    IWidgetTokenOwner.class, IWidgetTokenOwnerExtension.class, IEditingSupportRegistry.class
  };

  private final ITextViewer viewer;
  private final List<IViewportListener> popups = new CopyOnWriteArrayList<>();

  private SteadyViewer(ITextViewer viewer) {
    this.viewer = viewer;
  }

  static ITextViewer of(JirEditor editor) {
    SteadyViewer steady = new SteadyViewer(editor.viewer());
    StyledText widget = editor.viewer().getTextWidget();
    // The wheel works through the scroll bar too.
    editor.listen(
        widget.getVerticalBar(),
        SWT.Selection,
        event -> steady.popups.forEach(popup -> popup.viewportChanged(widget.getTopPixel())));
    return (ITextViewer) Proxy.newProxyInstance(SteadyViewer.class.getClassLoader(), ROLES, steady);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    switch (method.getName()) {
      case "addViewportListener" -> popups.add((IViewportListener) arguments[0]);
      case "removeViewportListener" -> popups.remove(arguments[0]);
      default -> {
        return method.invoke(viewer, arguments);
      }
    }
    return null;
  }
}
