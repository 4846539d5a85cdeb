package org.jopt.ir.ide.assist;

import java.util.List;
import java.util.stream.Stream;
import org.jopt.core.ir.Effect;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.TypeSet;
import org.jopt.ir.names.Role;
import org.jopt.ir.parse.Token;

/** Proposals outside the bodies of functions. */
final class DeclarationProposals {
  private static final List<Proposal> DECLARATIONS =
      List.of(
          template("func", "func @", "name", "(", "", ") {\n^entry:\n  ", "return", "\n}"),
          template("class", "class ", "Name", " {\n  ", "", "\n}"),
          template("interface", "interface ", "Name", " {\n  ", "", "\n}"),
          template("data", "data @", "name", " = ", "i64 0"),
          template("readonly", "readonly @", "name", " = \"", "text", "\""),
          template("threadlocal", "threadlocal @", "name", " = ", "i64 0"),
          template("private", "private "),
          template("hidden", "hidden "),
          template("protected", "protected "),
          template("interposable", "interposable "),
          template("const", "const @", "name", " = ", "block 0 ()"),
          template("extern", "extern func @", "name", "(", "", ")"));

  private DeclarationProposals() {}

  private static Proposal template(String keyword, String... pieces) {
    return new Proposal(
        Role.KEYWORD,
        keyword,
        String.join("", pieces).lines().findFirst().orElseThrow(),
        "",
        List.of(pieces));
  }

  static Stream<Proposal> outside(Known known, Cursor cursor) {
    if (cursor.before().isEmpty()) {
      return DECLARATIONS.stream();
    }
    if (cursor.follows("private", "hidden", "protected", "interposable")) {
      if (cursor.before().get(0).is("extern")) {
        return keywords("func", "data", "threadlocal");
      }
      return DECLARATIONS.stream()
          .filter(
              each -> List.of("func", "data", "readonly", "threadlocal").contains(each.label()));
    }
    if (cursor.follows("extern", "final")) {
      return cursor.follows("final")
          ? keywords("class")
          : keywords("func", "data", "threadlocal", "class", "interface");
    }
    List<String> texts = cursor.before().stream().map(Token::text).toList();
    if (texts.get(0).equals("const") && cursor.isAtOpcode()) {
      return Opcode.writable()
          .filter(
              each ->
                  each.isAboutImmutableData()
                      && each.has(Effect.ALLOCATES)
                      && each != Opcode.DUPLICATE)
          .map(Proposal::of);
    }
    if (texts.contains("=")) {
      return Stream.concat(known.allSymbols(), known.types(TypeSet.SCALAR));
    }
    if (texts.contains("(")) {
      return inSignature(known, cursor, texts.get(0).equals("extern"));
    }
    if (cursor.follows("extends", "implements", ",")) {
      return known.classes();
    }
    return texts.contains("class") && !cursor.follows("class")
        ? keywords("extends", "implements")
        : Stream.empty();
  }

  static Stream<Proposal> inClass(Known known, Cursor cursor) {
    if (cursor.before().isEmpty()) {
      return keywords("method", "static");
    }
    return cursor.follows("=") ? known.functions() : inSignature(known, cursor, true);
  }

  private static Stream<Proposal> inSignature(Known known, Cursor cursor, boolean unnamed) {
    boolean inResult = cursor.before().stream().anyMatch(token -> token.is("->"));
    if (inResult && cursor.follows("(", ",")) {
      return known.types(TypeSet.SCALAR);
    }
    return cursor.follows(":", "->", "~") || (unnamed && cursor.follows("(", ","))
        ? known.types(TypeSet.ANY)
        : Stream.empty();
  }

  static Stream<Proposal> keywords(String... words) {
    return Stream.of(words).map(word -> Proposal.of(Role.KEYWORD, word, ""));
  }
}
