package org.jopt.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What is kept of one release. It was checked against that release, and is never edited. */
public record Release(Path folder) {
  public static List<Release> all() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("src/test/released").toAbsolutePath())) {
      return folders.sorted().map(Release::new).toList();
    }
  }

  public Path file(String name) {
    return folder.resolve(name);
  }

  /** Copies its stored files there, and gives the copies. */
  public List<Path> unpack(Path destination) throws IOException {
    List<Path> copies = new ArrayList<>();
    try (FileSystem zip = FileSystems.newFileSystem(file("files.zip"));
        Stream<Path> entries = Files.walk(zip.getPath(""))) {
      for (Path entry : entries.filter(Files::isRegularFile).sorted().toList()) {
        Path copy = destination.resolve(entry.toString());
        Files.createDirectories(copy.getParent());
        copies.add(Files.copy(entry, copy));
      }
    }
    return copies;
  }

  /** The cells of each line that is no comment. */
  public List<List<String>> table(String name) throws IOException {
    List<List<String>> rows =
        Files.readAllLines(file(name)).stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
            .toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
