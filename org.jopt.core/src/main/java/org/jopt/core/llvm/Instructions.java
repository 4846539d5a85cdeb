package org.jopt.core.llvm;

import java.util.List;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.source.InputException;

/** Lowers the instructions that do not concern control flow. */
final class Instructions {
  private final Lowering lowering;
  private final TermReader terms;
  private final Code code;
  private final Calls calls;
  private final Members members;

  Instructions(Lowering lowering) {
    this.lowering = lowering;
    terms = lowering.terms;
    code = lowering.code;
    calls = new Calls(lowering);
    members = new Members(lowering);
  }

  /** Reads the rest of the line, after the opcode and its flags. */
  Computed lower(Token opcode, Line line, boolean named) {
    String name = opcode.text();
    if (TermReader.CASTS.contains(name)) {
      return computed(terms.cast(name, line));
    } else if (TermReader.BINARY.contains(name)) {
      Term left = terms.typed(line);
      line.expect(",");
      return computed(new Term.Binary(left.type(), name, left, terms.read(line, left.type())));
    }
    return switch (name) {
      case "getelementptr" -> computed(terms.element(line));
      // Nothing here is poison, and undef is zero.
      case "freeze" -> computed(terms.typed(line));
      case "fneg" -> negate(terms.typed(line));
      case "icmp", "fcmp" -> compare(name, line);
      case "select" -> select(line);
      case "alloca" -> alloca(line);
      case "load" -> load(line);
      case "store" -> store(line);
      case "call" -> calls.lower(line, named);
      case "extractvalue" -> members.extractValue(line);
      case "insertvalue" -> members.insertValue(line);
      case "extractelement" -> members.extractElement(line);
      case "insertelement" -> members.insertElement(line);
      case "shufflevector" -> members.shuffle(line);
      default ->
          throw new InputException(
              opcode.origin(), "cannot import the instruction " + opcode.origin().text());
    };
  }

  private Computed computed(Term term) {
    return new Computed(term.type(), lowering.parts(term));
  }

  private Computed negate(Term term) {
    return Computed.of(term.type(), lowering.floats.negate(term.type(), lowering.parts(term)));
  }

  private Computed compare(String opcode, Line line) {
    String predicate = line.expect(Token.Kind.WORD, "a predicate").text();
    Term first = terms.typed(line);
    LlvmType type = first.type();
    line.expect(",");
    List<Value> left = lowering.parts(first);
    List<Value> right = lowering.parts(terms.read(line, type));
    if (opcode.equals("icmp")) {
      return Computed.of(LlvmType.BOOL, lowering.integers.compare(predicate, type, left, right));
    }
    lowering.floats.require(type);
    return Computed.of(
        LlvmType.BOOL, lowering.floats.compare(predicate, left.get(0), right.get(0)));
  }

  private Computed select(Line line) {
    Value condition = lowering.scalar(terms.typed(line), LlvmType.BOOL);
    line.expect(",");
    Term ifTrue = terms.typed(line);
    line.expect(",");
    Term ifFalse = terms.typed(line, ifTrue.type());
    return new Computed(
        ifTrue.type(), code.select(condition, lowering.parts(ifTrue), lowering.parts(ifFalse)));
  }

  private Computed alloca(Line line) {
    LlvmType type = terms.type(line);
    Value size = Constant.of(Scalar.I64, type.size());
    if (!line.peek(1).is("align") && line.accept(",")) {
      size = code.apply(Opcode.MUL, lowering.word(terms.typed(line), false), size);
    }
    Value alignment = Constant.of(Scalar.I64, alignment(line, type));
    return Computed.of(
        LlvmType.Simple.POINTER, code.emit(Opcode.SLOT, Scalar.VOID, size, alignment));
  }

  private Computed load(Line line) {
    boolean isVolatile = line.accept("volatile");
    LlvmType type = terms.type(line);
    return new Computed(type, lowering.accesses.load(type, accessed(line), isVolatile));
  }

  private Computed store(Line line) {
    boolean isVolatile = line.accept("volatile");
    Term value = terms.typed(line);
    lowering.accesses.store(value.type(), lowering.parts(value), accessed(line), isVolatile);
    return Computed.NOTHING;
  }

  private Value accessed(Line line) {
    line.expect(",");
    Value pointer = lowering.pointer(terms.typed(line));
    if (line.accept(",")) {
      line.expect("align");
      line.count();
    }
    return pointer;
  }

  private static int alignment(Line line, LlvmType type) {
    if (!line.accept(",")) {
      return type.alignment();
    }
    line.expect("align");
    return line.alignment();
  }
}
