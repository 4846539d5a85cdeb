package org.jopt.ir.ide.navigate;

import java.util.List;
import java.util.Optional;
import org.jopt.core.ir.Literals;
import org.jopt.core.ir.Reference;
import org.jopt.core.ir.Scalar;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;
import org.jopt.core.source.Origin;
import org.jopt.ir.document.Document;
import org.jopt.ir.ide.view.Refusal;
import org.jopt.ir.names.Mention;
import org.jopt.ir.names.Role;
import org.jopt.ir.parse.Token;

/** Gives a name another spelling everywhere, unless that would change what the program means. */
public final class Rename {
  /** The new text of one token. */
  public record Change(Origin token, String text) {}

  private Rename() {}

  /** Throws a {@link Refusal} for a word that the user did not choose. */
  public static void requireRenamable(Mention word) {
    if (!word.role().isName() || (word.role() == Role.CLASS && isBuiltInType(word.name()))) {
      throw new Refusal(word.origin().text() + " is part of the language, and cannot be renamed");
    }
  }

  /**
   * The new name may be typed with or without its sigil and quotes.
   *
   * @throws Refusal if it is taken or cannot be used
   */
  public static List<Change> of(Document document, Mention word, String typed) {
    requireRenamable(word);
    String name = read(word.role(), typed.strip());
    if (!name.equals(word.name())) {
      requireFree(document, word, name);
    }
    return Occurrences.of(document, word).stream()
        .map(each -> new Change(each.token(), each.respelled(name)))
        .toList();
  }

  private static String read(Role role, String typed) {
    String bare = typed.startsWith(role.sigil()) ? typed.substring(role.sigil().length()) : typed;
    if (bare.matches("[%^@].*")) {
      String start = role.sigil().isEmpty() ? "has no sigil" : "starts with " + role.sigil();
      throw new Refusal("a " + role + " " + start + ", not " + bare.charAt(0));
    }
    boolean quoted = bare.length() > 1 && bare.startsWith("\"") && bare.endsWith("\"");
    try {
      String name = quoted ? Token.unquoted(bare, Origin.NONE) : bare;
      if (name.isEmpty()) {
        throw new Refusal("the new name is empty");
      }
      return name;
    } catch (InputException badEscape) {
      throw new Refusal(badEscape.diagnostic().message());
    }
  }

  private static void requireFree(Document document, Mention word, String name) {
    Role role = word.role();
    if (role == Role.CLASS && (isBuiltInType(name) || Literals.isWord(name))) {
      throw new Refusal(name + " is part of the language, so a class cannot be called that");
    }
    if (!role.isMember()) {
      for (Mention other : Occurrences.spelledAlike(document, word, name)) {
        throw new Refusal(
            other + " is already used on line " + (document.source().line(other.origin()) + 1));
      }
    } else if (name.contains(".")) {
      throw new Refusal("the name of a " + role + " cannot hold a dot");
    } else {
      Optional<String> type = Overrides.clash(document.symbols(), word, name);
      if (type.isPresent()) {
        throw new Refusal(
            Names.spellBare(type.get()) + " already has a " + role + " " + role.spell(name));
      }
    }
  }

  private static boolean isBuiltInType(String name) {
    return Scalar.named(name) != null || name.equals(Reference.OBJECT.base());
  }
}
