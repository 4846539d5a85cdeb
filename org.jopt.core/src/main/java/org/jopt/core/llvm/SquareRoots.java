package org.jopt.core.llvm;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Origin;
import org.jopt.core.transform.Edges;
import org.jspecify.annotations.Nullable;

/**
 * Turns a call of C's {@code sqrt} into the instruction. The call stays for a negative argument,
 * only to set {@code errno}.
 */
final class SquareRoots {
  private static final Map<String, Scalar> TYPES = Map.of("sqrt", Scalar.F64, "sqrtf", Scalar.F32);

  private final LineCode code;
  private final Globals globals;

  /** The lines whose call still has to be guarded. */
  private final Set<Origin> unguarded = Collections.newSetFromMap(new IdentityHashMap<>());

  SquareRoots(LineCode code, Globals globals) {
    this.code = code;
    this.globals = globals;
  }

  /** The root, if the line calls the C library for one. Its call must follow, without a result. */
  @Nullable Value lower(Line line, Value callee, Signature signature, List<Value> arguments) {
    String name = callee instanceof SymbolRef symbol ? symbol.name() : "";
    Scalar type = TYPES.get(name);
    if (type == null
        || !signature.equals(new Signature(List.of(type), type, false))
        || !globals.isOnlyDeclared(name)
        || globals.outline().attributes().has(line, "nobuiltin")
        || globals.outline().attributes().has(line, "strictfp")) {
      return null;
    }
    unguarded.add(code.origin());
    return code.emit(Opcode.SQRT, type, arguments.get(0));
  }

  void guardCalls(Function function, Locals locals) {
    if (unguarded.isEmpty()) {
      return;
    }
    Map<Label, Label> lastParts = new HashMap<>();
    for (Block whole : function.blocks()) {
      List<Instruction> instructions = List.copyOf(whole.instructions());
      whole.instructions().clear();
      Block part = whole;
      for (Instruction each : instructions) {
        if (each.opcode() == Opcode.CALL && unguarded.contains(each.origin())) {
          part = guard(each, part, function, locals);
        } else {
          part.instructions().add(each);
        }
      }
      lastParts.put(whole.label(), part.label());
    }
    for (Block block : function.blocks()) {
      Edges.renameSources(block, from -> List.of(requireNonNull(lastParts.get(from))));
    }
  }

  /** Ends the block with the test, and gives the one that goes on after the call. */
  private static Block guard(Instruction call, Block block, Function function, Locals locals) {
    Origin origin = call.origin();
    Block error = function.addBlockAfter(block, "sqrt.domain", origin);
    Block rest = function.addBlockAfter(error, "sqrt.done", origin);
    Value argument = ((Operand.Applied) call.operands().get(0)).arguments().get(0);
    Variable negative = function.newVariable(locals.fresh("negative"), Scalar.BOOL, origin);
    List<Value> compared = List.of(argument, Constant.of(argument.type(), 0));
    List<Operand> ways = List.of(negative, error.label(), rest.label());
    block
        .instructions()
        .add(new Instruction(Opcode.LT, argument.type(), List.of(negative), compared, origin));
    block.instructions().add(new Instruction(Opcode.BRANCH, Scalar.VOID, List.of(), ways, origin));
    error.instructions().addAll(List.of(call, Instruction.jump(rest.label(), origin)));
    return rest;
  }
}
