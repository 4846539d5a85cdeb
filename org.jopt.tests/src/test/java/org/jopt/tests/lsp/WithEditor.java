package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jopt.core.interp.Interpreter;
import org.jopt.tests.support.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** One server for all the tests of a class, each of whose documents also has a broken function. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithEditor {
  Editor editor;

  @BeforeAll
  void start() throws IOException {
    editor = new Editor(Editor.modern());
  }

  @AfterAll
  void stop() {
    editor.close();
  }

  Buffer open(String text) {
    return editor.open(text + Samples.BROKEN);
  }

  /** What the part above the broken function prints. */
  static String output(Buffer buffer, String... arguments) {
    String whole = buffer.text().substring(0, buffer.text().indexOf("func @wreck"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(new Interpreter(Programs.parse(whole), out).run(List.of(arguments)).status())
        .isZero();
    return out.toString(StandardCharsets.UTF_8);
  }
}
