package org.jopt.core.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;

/** Checks what the JVM checks as it runs, and claims what its verifier has established. */
record Evidence(World world, Emitter out) {
  /** The verifier knows that {@code this} and a new object are not null. */
  Variable nonNull(Value object) {
    boolean known = object.type() instanceof Reference type && type.nonNull();
    return out.tau("nonnull", known ? Opcode.TAU_NONNULL : Opcode.CHECK_NULL, object);
  }

  Variable hasType(Value object, Reference type) {
    return out.tau(
        "typed", Opcode.TAU_HASTYPE, object, new Operand.TypeName(type.withNonNull(false)));
  }

  Variable cast(Value object, Reference type, List<Variable> taus) {
    List<Operand> operands = new ArrayList<>(List.of(object, new Operand.TypeName(type)));
    operands.addAll(taus);
    String name = object instanceof Variable variable ? variable.name() : "cast";
    return out.compute(name, type, Opcode.CAST, Scalar.VOID, operands);
  }

  /** The value as a type that the verifier knows it to have, but the IR may not. */
  Value as(Type wanted, Value value) {
    if (!(wanted instanceof Reference to) || !(value.type() instanceof Reference from)) {
      return value;
    }
    if (value instanceof Constant && !to.nonNull()) {
      return Constant.of(to, 0);
    }
    boolean fits = world.isSubtype(from, to);
    if (fits && (from.nonNull() || !to.nonNull())) {
      return value;
    }
    List<Variable> taus = new ArrayList<>(to.nonNull() ? List.of(nonNull(value)) : List.of());
    taus.add(hasType(value, to));
    return cast(value, to, taus);
  }

  List<Value> as(List<Type> wanted, List<Value> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> as(wanted.get(i), values.get(i)))
        .toList();
  }
}
