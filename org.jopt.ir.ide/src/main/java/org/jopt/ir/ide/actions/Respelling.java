package org.jopt.ir.ide.actions;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.stream.Stream;
import org.jopt.core.ir.ClassDeclaration;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Symbols;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.Diagnostic;
import org.jopt.ir.ide.view.Declarations;
import org.jopt.ir.ide.view.DocumentView;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.names.Mention;
import org.jopt.ir.names.Role;

/** Finds the name that an error suggests in place of a word. */
final class Respelling {
  private Respelling() {}

  static Optional<String> of(DocumentView document, Mention word, Diagnostic error) {
    if (word.defines() || !word.token().equals(error.origin())) {
      return Optional.empty();
    }
    return known(document, word)
        .filter(name -> !name.equals(word.name()) && suggests(error.message(), word.role(), name))
        .findFirst();
  }

  private static boolean suggests(String message, Role role, String name) {
    Opcode opcode = role == Role.OPCODE ? Opcode.named(name) : null;
    return message.endsWith(" " + role.spell(name) + "?")
        || (opcode != null && message.endsWith("`" + opcode.usage() + "`"));
  }

  private static Stream<String> known(DocumentView document, Mention word) {
    Symbols symbols = document.document().symbols();
    Stream<Function> function =
        document
            .functionAt(document.document().source().line(word.origin()))
            .map(FunctionView::function)
            .stream();
    return switch (word.role()) {
      case VARIABLE -> function.flatMap(each -> each.variables().stream()).map(Variable::name);
      case LABEL ->
          function.flatMap(each -> each.blocks().stream()).map(block -> block.label().name());
      case SYMBOL -> symbols.symbolNames().stream();
      case CLASS -> Stream.concat(symbols.classNames().stream(), Scalar.spellings());
      case FIELD, METHOD ->
          Declarations.members(symbols, requireNonNull(word.member()).owner(), word.role())
              .map(ClassDeclaration.Member::name);
      case OPCODE -> Opcode.writable().map(Opcode::toString);
      default -> Stream.empty();
    };
  }
}
