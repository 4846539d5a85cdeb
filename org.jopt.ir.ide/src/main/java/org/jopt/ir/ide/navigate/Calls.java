package org.jopt.ir.ide.navigate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Hierarchy;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.ir.Symbols;
import org.jopt.core.ir.Yields;
import org.jopt.core.source.Origin;
import org.jopt.ir.ide.view.DocumentView;
import org.jopt.ir.ide.view.FunctionView;

/** The calls of a file: by name, through an alias that is known, or to each body of a method. */
public final class Calls {
  /** One instruction that may call one function. */
  public record Call(Declaration caller, Declaration callee, Origin site) {}

  private Calls() {}

  public static List<Call> from(FunctionView view) {
    Symbols symbols = view.document().symbols();
    List<Call> calls = new ArrayList<>();
    for (Instruction instruction : view.function().instructions().toList()) {
      for (SymbolRef target : targets(view, instruction)) {
        Declaration callee = symbols.declaration(target.name());
        if (callee != null && symbols.signatureOf(target) != null) {
          calls.add(
              new Call(
                  view.function(), callee, instruction.origin().narrowedTo(target.toString())));
        }
      }
    }
    return calls;
  }

  public static List<Call> to(DocumentView document, String function) {
    return document.functions().stream()
        .flatMap(view -> from(view).stream())
        .filter(call -> call.callee().name().equals(function))
        .toList();
  }

  private static List<SymbolRef> targets(FunctionView view, Instruction instruction) {
    if (instruction.opcode().yields() != Yields.RETURNED
        || !(instruction.operands().get(0) instanceof Operand.Applied call)) {
      return List.of();
    }
    if (call.head() instanceof Operand.Member method) {
      return bodies(view.document().symbols(), method);
    }
    SymbolRef known = view.aliases().calls().get(instruction);
    return known == null && call.head() instanceof SymbolRef named
        ? List.of(named)
        : Stream.ofNullable(known).toList();
  }

  private static List<SymbolRef> bodies(Symbols symbols, Operand.Member method) {
    Hierarchy hierarchy = new Hierarchy(symbols);
    return symbols.classNames().stream()
        .filter(type -> hierarchy.ancestors(type).contains(method.owner()))
        .flatMap(
            type ->
                hierarchy
                    .members(type)
                    .filter(member -> member.name().equals(method.name()))
                    .flatMap(
                        member ->
                            Stream.ofNullable(
                                member instanceof ClassDeclaration.Method each
                                    ? each.body()
                                    : null))
                    .limit(1))
        .distinct()
        .toList();
  }
}
