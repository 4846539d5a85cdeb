package org.jopt.core.x86.emit;

import org.jopt.core.immutable.Blueprint;
import org.jopt.core.ir.ConstantSymbol;
import org.jopt.core.ir.Data;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Program;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;

/** Code reaches data by distances of 32 bits. */
final class DataLimit {
  /** The least code, and the linker's tables, need some room too. */
  private static final long MOST_BYTES = (1L << 31) - (1 << 16);

  private DataLimit() {}

  /** Throws an {@link InputException} at the declaration that passes the limit. */
  static void require(Program program) {
    long total = 0;
    for (Declaration declaration : program.declarations()) {
      total += paddedBytes(declaration);
      if (total > MOST_BYTES) {
        throw new InputException(
            declaration.origin(),
            "native code and data together must stay under 2 GiB, and with "
                + Names.spell('@', declaration.name())
                + " they do not; allocate large memory at run time");
      }
    }
  }

  private static long paddedBytes(Declaration declaration) {
    if (declaration instanceof Data data) {
      return data.size() + data.alignment();
    }
    return declaration instanceof ConstantSymbol constant
            && constant.definition().opcode() != Opcode.CLOSURE
        ? Blueprint.of(constant.definition()).bytes() + 2 * Blueprint.CELL
        : 0;
  }
}
