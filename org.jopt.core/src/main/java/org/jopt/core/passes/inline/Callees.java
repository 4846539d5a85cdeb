package org.jopt.core.passes.inline;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.Symbols;
import org.jopt.core.source.Diagnostic;
import org.jopt.core.verify.Verifier;

/** The functions of one version of a file, each looked at once. Threads may share it. */
final class Callees {
  private final Symbols symbols;
  private final Map<Function, Integer> sizes = new ConcurrentHashMap<>();
  private final Map<Function, Optional<Callee>> callees = new ConcurrentHashMap<>();

  Callees(Symbols symbols) {
    this.symbols = symbols;
  }

  int size(Function function) {
    return sizes.computeIfAbsent(function, Callee::sizeOf);
  }

  /** Empty if it has an error, as it may while it is being typed. */
  Optional<Callee> of(Function function) {
    return callees.computeIfAbsent(
        function, key -> isSound(key) ? Optional.of(new Callee(key)) : Optional.empty());
  }

  private boolean isSound(Function function) {
    return !function.signature().equals(Signature.UNKNOWN)
        && function.instructions().noneMatch(each -> each.opcode() == Opcode.BROKEN)
        && !Diagnostic.anyError(Verifier.verify(function, symbols));
  }
}
