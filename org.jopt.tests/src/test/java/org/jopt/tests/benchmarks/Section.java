package org.jopt.tests.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** One table of the report. */
interface Section {
  /** The programs that must be installed. */
  List<Peer> peers();

  /** Measures, with an empty folder for its files. Progress goes to standard error. */
  Table run(Path folder) throws Exception;
}
