package org.jopt.ir.ui.support;

import org.eclipse.swt.widgets.Display;

/** Runs once after a burst of calls has ended. For the UI thread. */
public final class Debounce {
  private final int milliseconds;
  private final Runnable work;

  public Debounce(int milliseconds, Runnable work) {
    this.milliseconds = milliseconds;
    // The display tells its timers apart by identity.
    this.work = work::run;
  }

  public void schedule() {
    Display.getCurrent().timerExec(milliseconds, work);
  }

  public void cancel() {
    Display.getCurrent().timerExec(-1, work);
  }
}
