package org.jopt.core.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The operands that an opcode takes: some required ones, then perhaps a tail.
 *
 * @param tail the kind of any further operands
 * @param tailLimit how many further operands there may be
 */
public record Form(List<OperandKind> required, OperandKind tail, int tailLimit) {
  static Form takes(OperandKind... required) {
    return new Form(List.of(required), OperandKind.ANYTHING, 0);
  }

  Form maybe(OperandKind kind) {
    return new Form(required, kind, 1);
  }

  Form upTo(int count, OperandKind kind) {
    return new Form(required, kind, count);
  }

  Form many(OperandKind kind) {
    return new Form(required, kind, Integer.MAX_VALUE);
  }

  /** One tau or more, as every guarded operation takes. */
  Form guarded() {
    List<OperandKind> kinds = new ArrayList<>(required);
    kinds.add(OperandKind.EVIDENCE);
    return new Form(List.copyOf(kinds), OperandKind.EVIDENCE, Integer.MAX_VALUE);
  }

  public boolean admitsCount(int operands) {
    return operands >= required.size() && operands - required.size() <= tailLimit;
  }

  public OperandKind kindAt(int position) {
    return position < required.size() ? required.get(position) : tail;
  }

  /** How each operand is shown in a usage. */
  public List<String> placeholders() {
    List<String> parts = new ArrayList<>(required.stream().map(OperandKind::placeholder).toList());
    if (tailLimit > 0) {
      parts.addAll(
          tailLimit == Integer.MAX_VALUE
              ? List.of(tail.placeholder() + "...")
              : Collections.nCopies(tailLimit, tail.placeholder() + "?"));
    }
    return parts;
  }

  @Override
  public String toString() {
    return String.join(", ", placeholders());
  }
}
