package org.jopt.core.support;

import java.util.concurrent.CancellationException;

/** Long work stops when its thread is interrupted, which is how a request is cancelled. */
public final class Cancellation {
  private Cancellation() {}

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }
}
