package org.jopt.ir.ui.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jopt.ir.ui.inside.Workbench.eventually;
import static org.jopt.ir.ui.inside.Workbench.inUi;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the tests once the workbench is up, leaves a file for each, and closes the workbench. */
public final class Runner implements IStartup, TestExecutionListener {
  private final Path results = Path.of(System.getProperty("jopt.results"));

  @Override
  public void earlyStartup() {
    Thread thread = new Thread(this::runAndExit, "tests");
    thread.setContextClassLoader(Runner.class.getClassLoader());
    thread.setUncaughtExceptionHandler(
        (dead, fault) -> {
          fault.printStackTrace();
          Runtime.getRuntime().halt(1);
        });
    thread.start();
  }

  private void runAndExit() {
    if (System.getProperty("jopt.folder") != null) {
      eventually(() -> assertThat(Workbench.page().getActiveEditor()).isNotNull());
      Workbench.firstEditor = inUi(() -> Workbench.page().getActiveEditor().getTitleToolTip());
    }
    if (System.getProperty("jopt.starts") != null) {
      assertDoesNotThrow(() -> Restarter.takeTurn(Path.of(System.getProperty("jopt.starts"))));
      return;
    }
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(
                    Stream.of(System.getProperty("jopt.tests").split(","))
                        .map(name -> Runner.class.getPackageName() + "." + name)
                        .map(
                            name ->
                                name.contains("#")
                                    ? DiscoverySelectors.selectMethod(name)
                                    : DiscoverySelectors.selectClass(name))
                        .toList())
                .build(),
            this);
    write(
        "servers",
        Workbench.servers().stream()
            .map(server -> server.pid() + "\n")
            .collect(Collectors.joining()));
    if (Boolean.getBoolean("jopt.halt")) {
      Runtime.getRuntime().halt(0);
    }
    Display.getDefault().asyncExec(PlatformUI.getWorkbench()::close);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    StringWriter failure = new StringWriter();
    result.getThrowable().ifPresent(fault -> fault.printStackTrace(new PrintWriter(failure, true)));
    if (test.getSource().orElse(null) instanceof MethodSource method && test.isTest()) {
      String number = test.getDisplayName().replaceFirst("^(\\[\\d+])?.*", "$1");
      write(
          method.getJavaClass().getSimpleName() + "." + method.getMethodName() + number,
          failure.toString());
    } else if (result.getThrowable().isPresent()) {
      write("Tests of " + test.getDisplayName(), failure.toString());
    }
  }

  private void write(String name, String text) {
    try {
      Files.writeString(results.resolve(name), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
