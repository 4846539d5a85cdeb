package org.jopt.ir.workbench;

import org.eclipse.help.IContext;
import org.eclipse.jface.dialogs.TrayDialog;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart3;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.help.AbstractHelpUI;
import org.eclipse.ui.statushandlers.StatusManager;

/** Answers the Help menu with jopt's manual. Eclipse's own help needs a web server and browser. */
public final class Help extends AbstractHelpUI implements IStartup {
  private static final String CONTENTS = "";
  private static final String WORKBENCH = "eclipse.md";

  public Help() {}

  /** The manual has no page for each of Eclipse's dialogs, so they get no help button. */
  @Override
  public void earlyStartup() {
    TrayDialog.setDialogHelpAvailable(false);
  }

  @Override
  public void displayHelp() {
    show(CONTENTS);
  }

  /** The contents have the focus in their search field. */
  @Override
  public void displaySearch() {
    show(CONTENTS);
  }

  @Override
  public void displayDynamicHelp() {
    show(WORKBENCH);
  }

  @Override
  public void displayContext(IContext context, int x, int y) {
    show(WORKBENCH);
  }

  @Override
  public void displayHelpResource(String href) {
    show(WORKBENCH);
  }

  @Override
  public boolean isContextHelpDisplayed() {
    return false;
  }

  private static void show(String name) {
    IWorkbenchPage page = PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage();
    try {
      ((IWorkbenchPart3) page.showView("org.jopt.ir.ui.manual")).setPartProperty("page", name);
    } catch (PartInitException failure) {
      StatusManager.getManager().handle(failure.getStatus(), StatusManager.SHOW);
    }
  }
}
