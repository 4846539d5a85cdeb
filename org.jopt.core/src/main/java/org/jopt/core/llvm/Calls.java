package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jopt.core.ir.Signature;
import org.jopt.core.ir.Value;

/** Lowers {@code call}. */
final class Calls {
  private final Lowering lowering;
  private final TermReader terms;
  private final Intrinsics intrinsics;

  Calls(Lowering lowering) {
    this.lowering = lowering;
    terms = lowering.terms;
    intrinsics = new Intrinsics(lowering);
  }

  Computed lower(Line line, boolean named) {
    line.skip(Header.CONVENTIONS);
    LlvmType result = Parameter.readResult(line, terms).type();
    // The callee's own type adds nothing: arguments travel alike before and after `...`.
    line.skipParentheses();
    Term callee = terms.read(line, LlvmType.Simple.POINTER);
    List<Parameter> parameters = new ArrayList<>();
    line.expect("(");
    List<Term> arguments =
        line.listUntil(
            ")",
            () -> {
              Parameter parameter = Parameter.read(line, terms);
              parameters.add(parameter);
              return terms.read(line, parameter.type());
            });
    skipAttributes(line, callee);
    if (callee instanceof Term.Global global && global.name().text().startsWith("llvm.")) {
      return new Computed(result, intrinsics.lower(global.name(), result, arguments));
    }
    Abi abi = Abi.of(parameters, result, line.origin());
    List<Value> passed = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      passed.addAll(pass(abi.passings().get(i), lowering.parts(arguments.get(i))));
    }
    boolean keepsResult = named && result.size() > 0;
    Value target = lowering.pointer(callee);
    Signature signature = abi.signature(false);
    Value root = keepsResult ? lowering.squareRoots.lower(line, target, signature, passed) : null;
    List<Value> given =
        lowering.routines.call(target, signature, passed, keepsResult && root == null);
    if (root != null) {
      return Computed.of(result, root);
    }
    return keepsResult ? new Computed(result, received(result, given)) : Computed.NOTHING;
  }

  private void skipAttributes(Line line, Term callee) {
    String name = callee instanceof Term.Global global ? global.name().text() : "returns_twice";
    if (lowering.globals.outline().hasAttribute(line, "returns_twice")
        || (callee instanceof Term.Global && lowering.globals.returnsTwice(name))) {
      throw Unsupported.RETURNS_TWICE.at(line.origin(), name);
    }
    while (line.peek().kind() == Token.Kind.WORD) {
      line.next();
      line.skipParentheses();
    }
  }

  private List<Value> pass(Abi.Passing passing, List<Value> value) {
    Parameter parameter = passing.parameter();
    List<Value> carried =
        parameter.type() instanceof LlvmType.Int own
                && passing.carrier() instanceof LlvmType.Int wide
            ? lowering.integers.resize(
                value, own, wide, parameter.extension() == Parameter.Extension.SIGN)
            : value;
    if (!passing.onStack()) {
      return carried;
    }
    Value copy = lowering.code.frameSlot(passing.carrier().size());
    lowering.accesses.store(passing.carrier(), carried, copy, false);
    return List.of(copy);
  }

  /** Other compilers leave anything in the spare bits of an odd integer. */
  private List<Value> received(LlvmType type, List<Value> given) {
    Iterator<Value> parts = given.iterator();
    List<Value> clean = new ArrayList<>();
    for (Leaf leaf : Leaf.of(type, lowering.code.origin())) {
      List<Value> own = leaf.take(parts);
      boolean isNumber = leaf.type() instanceof LlvmType.Int && !leaf.type().equals(LlvmType.BOOL);
      clean.addAll(isNumber ? lowering.integers.cut((LlvmType.Int) leaf.type(), own) : own);
    }
    return clean;
  }
}
