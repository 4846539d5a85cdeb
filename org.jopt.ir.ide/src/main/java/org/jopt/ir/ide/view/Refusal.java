package org.jopt.ir.ide.view;

import static java.util.Objects.requireNonNull;

/** What the user asked for cannot be done. The message says why, in words for them. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message, null, false, false);
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}
