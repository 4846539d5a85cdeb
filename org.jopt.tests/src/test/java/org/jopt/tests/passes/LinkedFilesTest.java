package org.jopt.tests.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jopt.tests.support.Jopt;
import org.jopt.tests.support.Native;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a file does not show may happen in another that it is linked with. */
class LinkedFilesTest {
  private static final String GREET =
      """
      func @greet(%self: ptr) {
      ^entry:
        %who = captured i64 %self, who
        print %who
        return
      }
      """;

  @TempDir Path folder;

  private static String greeting(String head, int who) {
    return """
        %s() {
        ^entry:
          %%set = closures (greet: @greet), (who: %d)
          %%greet = closure %%set, greet
          apply %%greet()
          return
        }
        """
        .formatted(head, who);
  }

  private static String onStart(String function) {
    return "const @%1$s.done = initialized 0, 1, @%1$s\n".formatted(function);
  }

  /** The output, which must not depend on optimization. */
  private String output(String... files) throws IOException {
    String plain = outputWith("-c", files);
    assertThat(outputWith("-Oc", files)).isEqualTo(plain);
    return plain;
  }

  private String outputWith(String options, String... files) throws IOException {
    Native.requireToolchain();
    List<String> objects = new ArrayList<>();
    for (String text : files) {
      Path source = Files.writeString(folder.resolve("part.jir"), text);
      Path object = folder.resolve(objects.size() + ".o");
      assertThat(Jopt.run("compile", options, source, "-o", object))
          .isEqualTo(new Jopt.Result(0, "", ""));
      objects.add(object.toString());
    }
    assertThat(Native.execute(folder, "cc -o program", objects).err()).isEmpty();
    return Native.execute(folder, "./program", List.of()).text();
  }

  private String optimized(String text) throws IOException {
    return Jopt.run("opt", "-O", Files.writeString(folder.resolve("a.jir"), text)).out();
  }

  @Test
  void anotherFileMakesASetForAnExportedFunction() throws IOException {
    String library = GREET + greeting("func @hello", 1);
    String user = "extern func @greet(ptr)\n" + greeting("func @main", 2);
    assertThat(output(library, user)).isEqualTo("2\n");
    String once = optimized(library);
    assertThat(output(once, user)).isEqualTo("2\n");
    assertThat(optimized(once)).isEqualTo(once);
  }

  @Test
  void anObjectFileIsNoWholeProgramEvenWithMain() throws IOException {
    String other = "extern func @greet(ptr)\n" + onStart("first") + greeting("func @first", 2);
    assertThat(output(GREET + greeting("func @main", 1), other)).isEqualTo("2\n1\n");
  }

  @Test
  void aFileWithMainThatCallsOutIsNoWholeProgram() throws IOException {
    String main =
        "extern func @other()\n"
            + GREET
            + greeting("func @main", 1).replace("  return", "  call @other()\n  return");
    String other = "extern func @greet(ptr)\n" + greeting("func @other", 2);
    assertThat(output(optimized(main), other)).isEqualTo("1\n2\n");
  }

  @Test
  void aPrivateFunctionThatIsOnlyAppliedSeesItsOwnFilesSets() throws IOException {
    String maker =
        "func @make() -> ptr {\n^entry:\n%set = closures (greet: @greet), (who: 1)\nreturn %set\n}\n";
    assertThat(optimized("private " + GREET + maker))
        .contains("print 1")
        .doesNotContain("captured");
    assertThat(optimized("private " + GREET + maker + "data @leak = @greet\n"))
        .contains("captured");
  }

  @Test
  void anotherFilesInitializerMayRunFirst() throws IOException {
    String library =
        onStart("fill")
            + """
            func @fill() {
            ^entry:
              initfield i64 @fill.done, 0, 9
              return
            }
            func @show() {
            ^entry:
              %x = field i64 @fill.done, 0
              print %x
              return
            }
            func @main() {
            ^entry:
              call @show()
              return
            }
            """;
    String other =
        "extern func @show()\n"
            + onStart("peek")
            + "func @peek() {\n^a:\ncall @show()\nreturn\n}\n";
    assertThat(output(library, other)).isEqualTo("0\n9\n");
  }

  @Test
  void aLibraryWithoutASetOfTheShapeIsRefused() throws IOException {
    Path source = Files.writeString(folder.resolve("a.jir"), GREET);
    Jopt.Result result = Jopt.run("compile", "-S", source);
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("a.jir:3:3: error: no set in this file has who");
    Files.writeString(source, GREET + "func @main() {\n^a:\nreturn\n}\n");
    assertThat(Jopt.run("compile", "-c", source, "-o", folder.resolve("a.o")).err())
        .contains("a.jir:3:3: error: no set in this file has who");
  }

  @Test
  void aShapeOutlivesTheFunctionThatInliningUsedUp() throws IOException {
    String rest =
        """
        private func @spent() {
        ^entry:
          return
        ^never:
          %set = closures (greet: @greet), (who: 1)
          return
        }
        func @use() {
        ^entry:
          call @spent()
          return
        }
        """;
    Path source = Files.writeString(folder.resolve("a.jir"), GREET + rest);
    assertThat(Jopt.run("opt", "-p", "inline", source).out())
        .contains("func @greet.shape()")
        .doesNotContain("@spent");
  }
}
