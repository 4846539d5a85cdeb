package org.jopt.ir.ui.outside;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** A private X server. */
record Screen(Process server, String name) implements AutoCloseable {
  /** Skips the test where there can be none, except in CI. */
  static Screen open() throws IOException, InterruptedException {
    String missing = missing();
    if ("true".equals(System.getenv("CI"))) {
      assertThat(missing).as("the workbench's tests must run in CI").isEmpty();
    }
    Assumptions.assumeTrue(missing.isEmpty(), missing);
    Process server =
        new ProcessBuilder(
                "Xvfb -displayfd 1 -screen 0 1500x950x24 -nolisten tcp -noreset".split(" "))
            .redirectError(Redirect.DISCARD)
            .start();
    String number = server.inputReader().readLine();
    assertThat(number).as("the display of Xvfb").isNotNull();
    return new Screen(server, ":" + number);
  }

  private static String missing() throws IOException, InterruptedException {
    if (!System.getProperty("os.name").equals("Linux")) {
      return "this is not Linux";
    }
    if (!succeeds("command -v Xvfb")) {
      return "Xvfb is not on the PATH";
    }
    return succeeds("/sbin/ldconfig -p | grep libgtk-3.so") ? "" : "GTK 3 is not installed";
  }

  private static boolean succeeds(String script) throws IOException, InterruptedException {
    return new ProcessBuilder("sh", "-c", script).start().waitFor() == 0;
  }

  ProcessBuilder showing(ProcessBuilder program) {
    program.environment().remove("WAYLAND_DISPLAY");
    program
        .environment()
        .putAll(Map.of("DISPLAY", name, "GDK_BACKEND", "x11", "LC_ALL", "C.UTF-8"));
    return program;
  }

  @Override
  public void close() {
    server.destroy();
  }
}
