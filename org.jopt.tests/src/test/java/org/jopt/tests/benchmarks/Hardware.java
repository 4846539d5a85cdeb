package org.jopt.tests.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** What Linux says of this machine and its processes. */
final class Hardware {
  private Hardware() {}

  static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        "%s, %d cores, %d GB, load %.1f at the start; %s %s.",
        field(Path.of("/proc/cpuinfo"), "model name"),
        system.getAvailableProcessors(),
        Math.round(system.getTotalMemorySize() / 1e9),
        system.getSystemLoadAverage(),
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"));
  }

  /** The most that the process has had resident so far. */
  static long peakMegabytes(Process process) throws IOException {
    String kibibytes = field(Path.of("/proc/" + process.pid() + "/status"), "VmHWM");
    return Long.parseLong(kibibytes.split(" ")[0]) * 1024 / 1_000_000;
  }

  /** What a Java process has on its heap after a full collection. */
  static long retainedBytes(Process process) throws IOException {
    Peer jcmd =
        new Peer(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), "default-jdk");
    String histogram =
        jcmd.run(Path.of("."), Long.toString(process.pid()), "GC.class_histogram").strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
  }

  private static String field(Path file, String name) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("unknown " + name);
  }
}
