package org.jopt.tests.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jopt.ir.ide.cli.Console;
import org.jopt.ir.ide.cli.Main;

/** The {@code jopt} command, run in this process or as one of its own. */
public final class Jopt {
  /** What a command printed, and its status. */
  public record Result(int status, String out, String err) {
    /** Runs a process to its end. */
    public static Result of(ProcessBuilder builder) throws IOException {
      Path log = Files.createTempFile("jopt", ".err");
      try {
        Process process = builder.redirectError(log.toFile()).start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.onExit().join().exitValue(), out, Files.readString(log));
      } finally {
        Files.delete(log);
      }
    }
  }

  private Jopt() {}

  public static Result run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    int status = Main.run(new Console(out, err), words);
    return new Result(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** Runs it to its end in a process of its own, with these options for Java. */
  public static Result runApart(List<String> javaOptions, Object... arguments) throws IOException {
    ProcessBuilder builder =
        process(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    builder.command().addAll(1, javaOptions);
    return Result.of(builder);
  }

  public static ProcessBuilder process(String... arguments) {
    ProcessBuilder builder = java(Main.class.getName());
    builder.command().addAll(List.of(arguments));
    return builder;
  }

  /** Runs a class or a source file on the tests' class path. */
  public static ProcessBuilder java(String main) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // A short-lived process never earns back the optimizing compiler or a collector's threads.
    return new ProcessBuilder(
        java,
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-cp",
        System.getProperty("java.class.path"),
        main);
  }
}
