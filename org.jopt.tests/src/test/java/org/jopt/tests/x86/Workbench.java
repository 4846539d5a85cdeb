package org.jopt.tests.x86;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jopt.core.ir.Program;
import org.jopt.core.passes.Pass;
import org.jopt.core.x86.SystemCompiler;
import org.jopt.core.x86.X86;
import org.jopt.tests.support.Native;
import org.jopt.tests.support.Programs;

/** A folder in which a test compiles, links and runs. */
record Workbench(Path folder) {
  static Program parse(String jir, boolean optimized) {
    Program program = Programs.parse(jir);
    for (Pass pass : optimized ? Pass.optimizing() : List.<Pass>of()) {
      program = pass.run(program, remark -> {});
    }
    return program;
  }

  /** A name that ends in {@code .o} gets an object file, and any other an executable. */
  void compile(Program program, String name) throws IOException {
    Native.requireToolchain();
    X86.Target target = name.endsWith(".o") ? X86.Target.OBJECT : X86.Target.EXECUTABLE;
    SystemCompiler.build(X86.checkedAssembly(program, target), target, folder.resolve(name));
  }

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  Native.Result attempt(String command) {
    return Native.execute(folder, command, List.of());
  }

  /** The output of a command that must succeed without a word of complaint. */
  String run(String command, String... arguments) {
    Native.Result result = Native.execute(folder, command, List.of(arguments));
    assertThat(result.err()).as(command).isEmpty();
    assertThat(result.status()).as(command).isZero();
    return result.text();
  }
}
