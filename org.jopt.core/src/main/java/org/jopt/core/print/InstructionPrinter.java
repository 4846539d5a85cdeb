package org.jopt.core.print;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jopt.core.ir.ByValue;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Escapes;
import org.jopt.core.ir.Expectation;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Type;
import org.jopt.core.ir.TypeSet;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Names;
import org.jopt.core.symbols.Symbols;
import org.jopt.core.symbols.Typing;

/** Spells one instruction, without indentation or comments. */
public final class InstructionPrinter {
  private final Typing typing;

  public InstructionPrinter(Symbols symbols, Type functionResult) {
    this.typing = new Typing(symbols, functionResult);
  }

  public String print(Instruction instruction) {
    StringBuilder text = new StringBuilder();
    if (!instruction.results().isEmpty()) {
      text.append(join(instruction.results().stream().map(Variable::toString).toList()));
      text.append(" = ");
    }
    text.append(instruction.opcode());
    if (instruction.type() != Scalar.VOID) {
      text.append(' ').append(instruction.type());
    }
    Iterator<Expectation> expected = typing.expectations(instruction).iterator();
    String separator = " ";
    for (Operand operand : instruction.operands()) {
      text.append(separator).append(operand(operand, expected));
      separator = ", ";
    }
    Instruction.Unwind unwind = instruction.unwind();
    if (unwind != null) {
      text.append(unwind.next() == null ? "" : " to " + unwind.next());
      text.append(" unwind ").append(unwind.handler());
    }
    return text.toString();
  }

  private static String operand(Operand operand, Iterator<Expectation> expected) {
    if (operand instanceof Value value) {
      return value(value, expected.next());
    } else if (operand instanceof Operand.Address address) {
      return address(address, expected);
    } else if (operand instanceof Operand.Incoming incoming) {
      return "[" + incoming.from() + ": " + value(incoming.value(), expected.next()) + "]";
    } else if (operand instanceof Operand.Case arm) {
      return "[" + value(arm.value(), expected.next()) + ": " + arm.target() + "]";
    } else if (operand instanceof Operand.Applied applied) {
      String head = operand(applied.head(), expected);
      List<String> arguments = new ArrayList<>();
      for (Value argument : applied.arguments()) {
        arguments.add(
            value(argument, expected.next())
                + ByValue.suffix(applied.byValue().get(arguments.size())));
      }
      return head + (applied.head() instanceof Constant ? " (" : "(") + join(arguments) + ")";
    } else if (operand instanceof Operand.Bindings bindings) {
      List<String> pairs = new ArrayList<>();
      for (int i = 0; i < bindings.names().size(); i++) {
        String name = Names.spellBare(bindings.names().get(i));
        pairs.add(name + ": " + value(bindings.values().get(i), expected.next()));
      }
      return "(" + join(pairs) + ")";
    } else if (operand instanceof Operand.Name name) {
      return Names.spellBare(name.name());
    } else if (operand instanceof Operand.TypeName name) {
      return name.type().toString();
    }
    return operand instanceof Operand.Bytes bytes ? Escapes.encode(bytes) : operand.toString();
  }

  /** A literal carries its type only where reading it back would give another. */
  private static String value(Value value, Expectation expected) {
    if (value instanceof Constant constant
        && expected instanceof TypeSet
        && !expected.typeOfLiteral(constant.spelling()).equals(constant.type())) {
      return constant.type() + " " + constant;
    }
    return value.toString();
  }

  private static String address(Operand.Address address, Iterator<Expectation> expected) {
    StringBuilder text = new StringBuilder("[").append(value(address.base(), expected.next()));
    if (address.index() != null) {
      text.append(" + ").append(value(address.index(), expected.next()));
      if (address.scale() != 1 || address.index() instanceof Constant) {
        text.append('*').append(address.scale());
      }
    }
    return text.append(offset(address.offset())).append(']').toString();
  }

  static String offset(long offset) {
    if (offset == 0) {
      return "";
    }
    return offset > 0 ? " + " + offset : " - " + Long.toUnsignedString(-offset);
  }

  private static String join(List<String> parts) {
    return String.join(", ", parts);
  }
}
