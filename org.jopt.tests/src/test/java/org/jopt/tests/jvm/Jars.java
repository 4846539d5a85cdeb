package org.jopt.tests.jvm;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a folder as it is, without the checks of the jar tool. */
final class Jars {
  private Jars() {}

  static Path of(Path classes, String... manifestLines) throws IOException {
    Path manifest = classes.resolve(JarFile.MANIFEST_NAME);
    Files.createDirectories(classes.resolve("META-INF"));
    Files.write(manifest, List.of(manifestLines), StandardCharsets.UTF_8);
    Path jar = classes.resolveSibling("packed.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(classes.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
    return jar;
  }
}
