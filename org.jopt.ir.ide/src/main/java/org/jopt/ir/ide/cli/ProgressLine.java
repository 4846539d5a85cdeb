package org.jopt.ir.ide.cli;

/** One line on a terminal that counts up during long work, and is gone afterwards. */
final class ProgressLine implements AutoCloseable {
  /** Less than this is done before anyone would wonder. */
  private static final int STEP = 500;

  private final Console console;
  private final String activity;
  private String shown = "";

  ProgressLine(Console console, String activity) {
    this.console = console;
    this.activity = activity;
  }

  void show(int done, int all) {
    if (console.isTerminal() && all >= STEP && (done % STEP == 0 || done == all)) {
      replace(
          "jopt: " + activity + ": " + done + " of " + all + (done == all ? ", verifying" : ""));
    }
  }

  private void replace(String text) {
    if (!text.equals(shown)) {
      console.err().print("\r" + " ".repeat(shown.length()) + "\r" + text);
      console.err().flush();
      shown = text;
    }
  }

  @Override
  public void close() {
    replace("");
  }
}
