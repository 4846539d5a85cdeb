package org.jopt.ir.ui.outside;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The workbench of {@code jopt eclipse}. */
class WorkbenchTest {
  private static final String LAUNCHER = Trial.ROOT.resolve("jopt").toString();

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> inside() throws Exception {
    Trial trial = new Trial(folder);
    String only = System.getProperty("jopt.inside");
    List<String> options =
        trial.javaOptions(only == null ? Trial.allClasses() : List.of(only.split(",")));
    launch(trial, options);
    return Stream.concat(
        trial.results(),
        Stream.of(trial.noServerIsLeft(), Trial.logIsEmpty(folder.resolve("jopt/workspace"))));
  }

  @Test
  void restartsAndSwitchesWorkspaces() throws Exception {
    Trial trial = new Trial(folder);
    Path starts = Files.createFile(folder.resolve("starts"));
    List<String> options = trial.javaOptions(List.of());
    options.add("-Djopt.starts=" + starts);
    launch(trial, options);
    assertThat(Files.readAllLines(starts))
        .containsExactly(
            "workspace shows account.jir",
            "workspace shows account.jir",
            "my é space shows nothing",
            "my é space shows nothing");
  }

  private void launch(Trial trial, List<String> options) throws Exception {
    Path configuration = Files.createDirectory(folder.resolve("configuration"));
    Files.writeString(
        configuration.resolve("config.ini"),
        Files.readString(Trial.ECLIPSE.resolve("configuration/config.ini"))
            .replace(
                "osgi.bundles=", "osgi.bundles=reference:file:" + trial.writeFragment() + ","));
    options.add("-Dosgi.configuration.area=" + configuration);
    Path optionsFile = folder.resolve("options");
    Files.write(optionsFile, options.stream().map(option -> '"' + option + '"').toList());
    ProcessBuilder jopt = new ProcessBuilder(LAUNCHER, "eclipse").directory(folder.toFile());
    jopt.environment().put("JOPT_JAVA_OPTIONS", "@" + optionsFile);
    jopt.environment().put("XDG_DATA_HOME", folder.toString());
    try (Screen screen = Screen.open()) {
      trial.run(screen.showing(jopt));
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void saysWhatToDoWithoutADisplay() throws Exception {
    assertThat(refusal(LAUNCHER, "eclipse"))
        .contains("needs a display", "explain examples/sum.jir");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void refusesWhatIsNotAFolder() throws Exception {
    assertThat(refusal(LAUNCHER, "eclipse", "no such")).contains("no such is not a folder");
  }

  private static String refusal(String... command) throws Exception {
    ProcessBuilder jopt = new ProcessBuilder(command);
    jopt.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));
    Process process = jopt.start();
    String message = process.errorReader().lines().collect(Collectors.joining("\n"));
    assertThat(process.waitFor()).isEqualTo(1);
    return message;
  }
}
