package org.jopt.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
  @ParameterizedTest
  @EnumSource
  void readsTheFuzzersExamplesAndFindings(Reader reader) throws IOException {
    assertThat(reader.examples()).isNotEmpty().allSatisfy(reader::check);
    reader.keptInputs().forEach(reader::check);
  }
}
