package org.jopt.core.jvm;

import java.util.ArrayList;
import java.util.List;
import org.jopt.core.ir.Block;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.objects.ObjectLayout;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;

/** Translates what makes, measures, reads and writes arrays. */
record ArrayAccesses(Linker linker, Emitter out, OperandStack stack) {
  /** In the order of the bytecodes from {@code iaload}, and from {@code iastore}. */
  private static final List<Type> ELEMENTS =
      List.of(
          Scalar.I32,
          Scalar.I64,
          Scalar.F32,
          Scalar.F64,
          Reference.OBJECT,
          Scalar.I8,
          Scalar.CHAR,
          Scalar.I16);

  /** In the order of {@code newarray}'s operand. */
  private static final List<Type> PRIMITIVES =
      List.of(
          Scalar.BOOL,
          Scalar.CHAR,
          Scalar.F32,
          Scalar.F64,
          Scalar.I8,
          Scalar.I16,
          Scalar.I32,
          Scalar.I64);

  private Evidence evidence() {
    return new Evidence(linker.world(), out);
  }

  /** The verifier's type tells what is in an array of references, and bytes from booleans. */
  private static Type element(int position, Fact array) {
    Type least = ELEMENTS.get(position);
    boolean open = least == Reference.OBJECT || least == Scalar.I8;
    return open && array.type() instanceof Reference type && type.isArray()
        ? ObjectLayout.element(type)
        : least;
  }

  void load(int bytecode, Fact known) {
    List<Value> operands = stack.pop(2);
    Type element = element(bytecode - Opcodes.IALOAD, known);
    List<Operand> all = new ArrayList<>(operands);
    all.addAll(guard(operands.get(0), operands.get(1), element));
    Value stored = out.compute("element", element, Opcode.GETELEM, element, all);
    stack.push(
        element == Scalar.CHAR
            ? new CharElements(out).toUnit(stored)
            : new ArithmeticCodes(out, stack).widen(stored, false));
  }

  void store(int bytecode, Fact known) {
    List<Value> operands = stack.pop(3);
    Type element =
        bytecode == Opcodes.AASTORE ? Reference.OBJECT : element(bytecode - Opcodes.IASTORE, known);
    List<Variable> taus = guard(operands.get(0), operands.get(1), element);
    List<Operand> all = new ArrayList<>(operands.subList(0, 2));
    all.add(
        element == Scalar.CHAR
            ? new CharElements(out).fromUnit(operands.get(2))
            : new ArithmeticCodes(out, stack).narrow(operands.get(2), element));
    all.addAll(taus);
    if (bytecode == Opcodes.AASTORE) {
      all.add(
          out.tau(
              "admitted", Opcode.CHECK_ELEMTYPE, operands.get(0), operands.get(2), taus.get(1)));
    }
    out.add(Opcode.SETELEM, element, List.of(), all);
  }

  void length(Fact known) {
    Value array = stack.pop();
    Reference type =
        known.type() instanceof Reference actual ? actual : Reference.arrayOf(Reference.OBJECT);
    stack.push(length(array, evidence().nonNull(array), evidence().hasType(array, type)));
  }

  private Variable length(Value array, Variable nonNull, Variable typed) {
    return out.compute(
        "length", Scalar.I32, Opcode.LENGTH, Scalar.I32, List.of(array, nonNull, typed));
  }

  private List<Variable> guard(Value array, Value index, Type element) {
    Variable nonNull = evidence().nonNull(array);
    Variable typed = evidence().hasType(array, Reference.arrayOf(element));
    Variable length = length(array, nonNull, typed);
    return List.of(
        nonNull,
        typed,
        out.compute("inside", Scalar.TAU, Opcode.CHECK_BOUNDS, Scalar.I32, List.of(index, length)));
  }

  void makePrimitive(int operand) {
    make(PRIMITIVES.get(operand - Opcodes.T_BOOLEAN));
  }

  void make(Type element) {
    Value length = stack.pop();
    // newarray cannot have a handler of its own.
    if (!(length instanceof Constant known && known.bits() >= 0) && out.hasHandler()) {
      Block fine =
          out.when(
              out.test(Opcode.LT, Scalar.I32, length, ArithmeticCodes.ofInt(0)),
              "negative",
              "sized");
      out.perform(Opcode.THROW, ObjectCodes.make(out, linker.world().named("trap/length")));
      out.enter(fine);
    }
    stack.push(
        out.compute(
            "array",
            Reference.arrayOf(element).withNonNull(true),
            Opcode.NEWARRAY,
            element,
            List.of(length)));
  }

  void makeNested(MultiANewArrayInsnNode instruction) {
    JavaMethod maker = ArrayRoutines.maker(linker.world(), instruction.desc, instruction.dims);
    out.call(linker.function(maker), stack.pop(instruction.dims)).ifPresent(stack::push);
  }
}
