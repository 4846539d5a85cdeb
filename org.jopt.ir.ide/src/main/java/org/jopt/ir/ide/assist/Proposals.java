package org.jopt.ir.ide.assist;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.TypeSet;
import org.jopt.core.ir.Yields;
import org.jopt.core.source.Excerpt;
import org.jopt.ir.document.Unit;
import org.jopt.ir.ide.view.DocumentView;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.names.Mention;
import org.jopt.ir.names.Role;
import org.jopt.ir.names.Roles;
import org.jopt.ir.names.Slot;
import org.jspecify.annotations.Nullable;

/** Chooses what to propose by the kind of line. The likeliest come first. */
public final class Proposals {
  private Proposals() {}

  public static List<Proposal> at(DocumentView document, Cursor cursor) {
    Known known = new Known(document.document().symbols());
    Unit unit = document.unitAt(cursor.line());
    int line = cursor.line() - document.document().source().firstLine(unit.excerpt());
    Roles roles = new Roles(unit.excerpt());
    boolean inBody =
        line > roles.headerLine()
            && unit.excerpt().lines().subList(0, line).stream()
                .noneMatch(text -> text.strip().startsWith("}"));
    Stream<Proposal> all;
    if (inBody && roles.isClass()) {
      all = DeclarationProposals.inClass(known, cursor);
    } else if (inBody && unit.declaration() instanceof Function) {
      all = inFunction(known, document.functionAt(cursor.line()).orElse(null), cursor);
    } else {
      all = DeclarationProposals.outside(known, cursor);
    }
    String sigil = cursor.typed().replaceFirst("^([%^@]?).*", "$1");
    return all.filter(proposal -> proposal.label().startsWith(sigil)).toList();
  }

  private static Stream<Proposal> inFunction(
      Known known, @Nullable FunctionView view, Cursor cursor) {
    if (view == null || (cursor.before().isEmpty() && cursor.typed().startsWith("^"))) {
      return view == null
          ? Stream.of(Proposal.of(Role.LABEL, "^entry:", ""))
          : missingLabels(view, cursor);
    }
    OperandProposals operands = new OperandProposals(known, view, cursor);
    if (cursor.before().isEmpty()) {
      return cursor.typed().startsWith("%")
          ? operands.variables(TypeSet.ANY)
          : Opcode.writable()
              .filter(each -> each.yields() == Yields.NOTHING || each.isCallOrCheck())
              .map(Proposal::of);
    }
    if (cursor.isAtOpcode()) {
      return Opcode.writable()
          .filter(each -> each.yields() != Yields.NOTHING && each != Opcode.INITIALIZED)
          .map(Proposal::of);
    }
    return Slot.after(cursor.before()).stream().flatMap(operands::at);
  }

  /** Those that are jumped to but not yet written. */
  private static Stream<Proposal> missingLabels(FunctionView view, Cursor cursor) {
    Excerpt excerpt = view.function().origin().excerpt();
    Roles roles = new Roles(excerpt);
    Map<Boolean, List<String>> labels =
        IntStream.range(0, excerpt.lines().size())
            .filter(
                line ->
                    line + view.source().firstLine(excerpt) != cursor.line()
                        && excerpt.lines().get(line).contains("^"))
            .mapToObj(roles::line)
            .flatMap(List::stream)
            .filter(word -> word.role() == Role.LABEL)
            .collect(
                Collectors.partitioningBy(
                    Mention::defines, Collectors.mapping(Mention::toString, Collectors.toList())));
    Set<String> missing = new LinkedHashSet<>(labels.getOrDefault(false, List.of()));
    labels.getOrDefault(true, List.of()).forEach(missing::remove);
    return missing.stream()
        .map(label -> Proposal.of(Role.LABEL, label + ":", "jumped to, but missing"));
  }
}
