package org.jopt.ir.ide.cards;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jopt.core.ir.Opcode;
import org.jopt.core.source.Comments;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.view.Declarations;
import org.jopt.ir.names.Mention;
import org.jopt.ir.names.Role;
import org.jopt.ir.parse.Splitter;

/** Explains the words that mean the same on every line: opcodes, and what the file declares. */
final class WordCards {
  private WordCards() {}

  static Optional<Card> of(Document document, Mention word) {
    if (word.role() == Role.OPCODE) {
      return Optional.ofNullable(Opcode.named(word.name()))
          .map(opcode -> new Card(opcode.usage(), opcode.documentation()));
    }
    return Declarations.of(document.symbols(), word)
        .map(origin -> declared(document.source(), origin));
  }

  private static Card declared(SourceFile source, Origin origin) {
    Card card = new Card(Card.clip(origin.text().replaceFirst("\\s*\\{$", "")));
    card.row("Declared", "on line " + (source.line(origin) + 1));
    List<String> above =
        new Comments(origin.excerpt().lines().subList(0, origin.line()), "").attached().above();
    int first = above.size();
    while (first > 0 && !Splitter.isCode(above.get(first - 1))) {
      first--;
    }
    String comment =
        above.subList(first, above.size()).stream()
            .map(line -> Comments.textOf(line).replaceFirst("^/*\\s*", ""))
            .collect(Collectors.joining(" "));
    return comment.isBlank() ? card : card.row("Comment", comment);
  }
}
