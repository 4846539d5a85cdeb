package org.jopt.core.llvm;

import java.util.List;
import org.jopt.core.ir.Value;

/** What an instruction gives. */
record Computed(LlvmType type, List<Value> parts) {
  static final Computed NOTHING = new Computed(LlvmType.VOID, List.of());

  static Computed of(LlvmType type, Value only) {
    return new Computed(type, List.of(only));
  }
}
