package org.jopt.tests.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/** Jazzer instruments its whole JVM, which would slow other tests, so this runs only on request. */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
class ReaderFuzzTest {
  private static final String UNLIMITED = "";
  private static final long INPUTS = 1_000_000;

  static List<byte[]> jir() throws IOException {
    return Reader.JIR.seeds();
  }

  @MethodSource
  @FuzzTest(maxDuration = UNLIMITED, maxExecutions = INPUTS)
  void jir(byte[] input) {
    Reader.JIR.check(input);
  }

  static List<byte[]> bril() throws IOException {
    return Reader.BRIL.seeds();
  }

  @MethodSource
  @FuzzTest(maxDuration = UNLIMITED, maxExecutions = INPUTS)
  void bril(byte[] input) {
    Reader.BRIL.check(input);
  }

  static List<byte[]> json() throws IOException {
    return Reader.JSON.seeds();
  }

  @MethodSource
  @FuzzTest(maxDuration = UNLIMITED, maxExecutions = INPUTS)
  void json(byte[] input) {
    Reader.JSON.check(input);
  }

  static List<byte[]> llvm() throws IOException {
    return Reader.LLVM.seeds();
  }

  @MethodSource
  @FuzzTest(maxDuration = UNLIMITED, maxExecutions = INPUTS)
  void llvm(byte[] input) {
    Reader.LLVM.check(input);
  }
}
