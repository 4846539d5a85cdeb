package org.jopt.tests.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/** Jazzer instruments its whole JVM, which would slow other tests, so this runs only on request. */
@EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
class ReaderFuzzTest {
  private static final String DURATION = "5m";

  static List<byte[]> jir() throws IOException {
    return Reader.JIR.examples();
  }

  @MethodSource
  @FuzzTest(maxDuration = DURATION)
  void jir(byte[] input) {
    Reader.JIR.check(input);
  }

  static List<byte[]> bril() throws IOException {
    return Reader.BRIL.examples();
  }

  @MethodSource
  @FuzzTest(maxDuration = DURATION)
  void bril(byte[] input) {
    Reader.BRIL.check(input);
  }

  static List<byte[]> json() throws IOException {
    return Reader.JSON.examples();
  }

  @MethodSource
  @FuzzTest(maxDuration = DURATION)
  void json(byte[] input) {
    Reader.JSON.check(input);
  }

  static List<byte[]> llvm() throws IOException {
    return Reader.LLVM.examples();
  }

  @MethodSource
  @FuzzTest(maxDuration = DURATION)
  void llvm(byte[] input) {
    Reader.LLVM.check(input);
  }
}
