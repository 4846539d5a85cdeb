package org.jopt.ir.workbench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.core.runtime.Platform;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.PlatformUI;

/** Tells jopt's launcher which workspace to restart in. Eclipse can tell only its native one. */
public final class Relaunch implements IStartup, IWorkbenchListener {
  /** The arguments of the next start, one to a line. */
  private static final String EXIT_DATA = "eclipse.exitdata";

  public Relaunch() {}

  @Override
  public void earlyStartup() {
    PlatformUI.getWorkbench().addWorkbenchListener(this);
  }

  @Override
  public boolean preShutdown(IWorkbench workbench, boolean forced) {
    return true;
  }

  @Override
  public void postShutdown(IWorkbench workbench) {
    String file = System.getProperty("jopt.nextWorkspace");
    if (file == null) {
      return;
    }
    // Cleared, or Eclipse would print it.
    List<String> arguments =
        Objects.requireNonNullElse(System.clearProperty(EXIT_DATA), "").lines().toList();
    // A restart that the user called off has left its own before this one.
    int option = arguments.lastIndexOf("-data");
    try {
      Files.writeString(Path.of(file), option < 0 ? "" : arguments.get(option + 1));
    } catch (IOException failure) {
      Platform.getLog(Relaunch.class).error("Cannot pass on the next workspace", failure);
    }
  }
}
