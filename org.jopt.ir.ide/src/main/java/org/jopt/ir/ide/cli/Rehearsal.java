package org.jopt.ir.ide.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jopt.ir.ide.lsp.Server;

/**
 * Uses each part of jopt once, so that Java can list the classes for the archive that later runs
 * start from. Its arguments are sample files.
 */
public final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "explain",
          "import",
          "fmt --check",
          "opt -O",
          "run",
          "compile -O -S",
          "compile -O -c -o /dev/null");

  private static final List<String> MESSAGES =
      List.of(
          "'id':1,'method':'initialize','params':{'capabilities':{}}",
          "'method':'textDocument/didOpen','params':{'textDocument':{'uri':'a:a','languageId':'jir',"
              + "'version':1,'text':'func @f() {\\n^a:\\n  return %x\\n}'}}",
          "'id':2,'method':'textDocument/hover','params':{'textDocument':{'uri':'a:a'},"
              + "'position':{'line':2,'character':3}}",
          "'id':'last','method':'shutdown'");

  private Rehearsal() {}

  public static void main(String[] samples) throws IOException, ClassNotFoundException {
    Console silent = new Console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    for (String sample : samples) {
      for (String command : COMMANDS) {
        Main.run(
            silent,
            Stream.concat(Stream.of(command.split(" ")), Stream.of(sample)).toArray(String[]::new));
      }
    }
    serve();
    loadTheRest();
    // The server has left idle threads behind.
    System.exit(0);
  }

  private static void serve() throws IOException {
    CompletableFuture<Void> answered = new CompletableFuture<>();
    OutputStream answers =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            if (toString(UTF_8).contains("\"last\"")) {
              answered.complete(null);
            }
          }
        };
    try (PipedOutputStream requests = new PipedOutputStream()) {
      PipedInputStream in = new PipedInputStream(requests);
      CompletableFuture<Integer> served =
          CompletableFuture.supplyAsync(() -> Server.serve(in, answers, null));
      for (String message : MESSAGES) {
        String json = ("{'jsonrpc':'2.0'," + message + "}").replace('\'', '"');
        requests.write(("Content-Length: " + json.length() + "\r\n\r\n" + json).getBytes(UTF_8));
      }
      requests.flush();
      CompletableFuture.anyOf(answered, served).join();
    }
  }

  /** Such as the importers that no sample needs. */
  private static void loadTheRest() throws IOException, ClassNotFoundException {
    try (JarFile jar = new JarFile(System.getProperty("java.class.path"))) {
      for (String name : jar.stream().map(JarEntry::getName).toList()) {
        if (name.startsWith("org/jopt/core/") && name.endsWith(".class")) {
          String binaryName = name.replace(".class", "").replace('/', '.');
          Class.forName(binaryName, false, Rehearsal.class.getClassLoader());
        }
      }
    }
  }
}
