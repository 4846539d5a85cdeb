package org.jopt.core.x86.emit;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jopt.core.ir.ConstantSymbol;
import org.jopt.core.ir.Data;
import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.External;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Program;
import org.jopt.core.ir.Symbol;
import org.jopt.core.ir.SymbolRef;
import org.jopt.core.objects.Stops;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;
import org.jopt.core.x86.machine.Global;

/**
 * The assembly's names. Code refers to what the program defines by a local name such as {@code
 * jir.sum}, so a function called {@code @malloc} never stands in for the C library's.
 */
final class Linkage {

  /** Names that the assembler reads as something else even in quotes, or cannot read at all. */
  private static final Pattern UNSPELLABLE =
      Pattern.compile(
          "|\\.|\\.(?:text|data|tdata|bss|init_array|rodata|data\\.rel\\.ro|eh_frame|note\\.GNU-stack)"
              + "|_GLOBAL_OFFSET_TABLE_|.*\\p{Cntrl}.*",
          Pattern.DOTALL);

  private final Map<String, Declaration> declared;
  private final String programPrefix;
  private final String runtimePrefix;
  private final String labelPrefix;
  private final Map<String, String> aliases = new TreeMap<>();
  private final Set<String> runtimeUsed = new TreeSet<>();
  private final Set<String> libraryUsed = new TreeSet<>();
  private final Map<String, External> missingUsed = new TreeMap<>();
  private final boolean exports;

  /** Keeps the labels of one part of the file apart from all others. */
  private final String part;

  private int labels;

  Linkage(Program program, boolean exports) {
    this.exports = exports;
    part = "";
    declared = new HashMap<>();
    for (Declaration declaration : program.declarations()) {
      if (Symbol.of(declaration) != null) {
        declared.put(declaration.name(), declaration);
      }
    }
    programPrefix = unclaimed("jir.");
    runtimePrefix = unclaimed("jopt.");
    labelPrefix = unclaimed(".L");
  }

  /** The same names, for a part of the file that is written on its own and then added. */
  Linkage(Linkage whole, int number) {
    exports = whole.exports;
    part = number + "_";
    declared = whole.declared;
    programPrefix = whole.programPrefix;
    runtimePrefix = whole.runtimePrefix;
    labelPrefix = whole.labelPrefix;
  }

  void add(Linkage written) {
    aliases.putAll(written.aliases);
    runtimeUsed.addAll(written.runtimeUsed);
    libraryUsed.addAll(written.libraryUsed);
    missingUsed.putAll(written.missingUsed);
  }

  /** A prefix of no name that the linker may see. */
  private String unclaimed(String wanted) {
    int longest = -1;
    for (String name : declared.keySet()) {
      if (name.startsWith(wanted)) {
        longest = Math.max(longest, name.length() - wanted.length());
      }
    }
    return wanted + "_".repeat(longest + 1);
  }

  String runtimePrefix() {
    return runtimePrefix;
  }

  /** A new local label, with a hint for the reader. */
  String newLabel(String hint) {
    return labelPrefix + part + labels++ + "." + mangle(hint);
  }

  /** The local label that every part of the file knows by this name. */
  String sharedLabel(String name) {
    return labelPrefix + "shared." + mangle(name);
  }

  /** The name to write for a symbol, which from now on counts as used. */
  String nameOf(Global global) {
    String name = global.name();
    return switch (global.scope()) {
      case PROGRAM -> local(name);
      case EXTERNAL -> external(name);
      case LIBRARY -> {
        libraryUsed.add(name);
        yield name;
      }
      case RUNTIME -> {
        runtimeUsed.add(name);
        yield runtimePrefix + name;
      }
    };
  }

  String nameOf(SymbolRef reference) {
    boolean external = declared.get(reference.name()) instanceof External;
    return nameOf(
        new Global(external ? Global.Scope.EXTERNAL : Global.Scope.PROGRAM, reference.name()));
  }

  String local(String name) {
    return programPrefix + mangle(name);
  }

  private String external(String name) {
    if (!exports
        && declared.get(name) instanceof External external
        && Stops.atCall(external) != null) {
      missingUsed.put(name, external);
      return local(name);
    }
    return Stops.isCName(name) ? name : alias(name);
  }

  /**
   * The extern functions that an executable must define itself, as the linker would not find them.
   */
  Collection<External> missingUsed() {
    return missingUsed.values();
  }

  /** An operand cannot hold every quoted name, but a {@code .set} can. */
  private String alias(String external) {
    if (external.startsWith("%")) {
      throw unspellable(external);
    }
    String alias = labelPrefix + "extern." + mangle(external);
    aliases.put(alias, linkerName(external));
    return alias;
  }

  /** A declared name as the linker is to see it. */
  String linkerName(String name) {
    if (UNSPELLABLE.matcher(name).matches()) {
      throw unspellable(name);
    }
    boolean plain = Stops.isCName(name);
    return plain ? name : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private InputException unspellable(String name) {
    return new InputException(
        requireNonNull(declared.get(name)).origin(),
        "the assembler cannot pass the name " + Names.spell('@', name) + " to the linker");
  }

  /** Distinct names stay distinct, and need no quotes. */
  private static String mangle(String name) {
    StringBuilder mangled = new StringBuilder();
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int c = name.codePointAt(i);
      if (c < 128 && (Character.isLetterOrDigit(c) || c == '_')) {
        mangled.append((char) c);
      } else {
        mangled.append('.').append(c == '.' ? "" : Integer.toHexString(c)).append('.');
      }
    }
    return mangled.toString();
  }

  Set<String> runtimeUsed() {
    return runtimeUsed;
  }

  void writeAliases(Assembly out) {
    aliases.forEach((alias, name) -> out.line(".set", alias, name));
  }

  /** Whether it gives a name to code or data of this file that other files may see. */
  static boolean isExportable(Declaration declaration) {
    return !declaration.isPrivate()
        && (declaration instanceof Function
            || declaration instanceof Data
            || declaration instanceof ConstantSymbol);
  }

  /** Once exported, a definition would also receive the calls that are meant for the C library. */
  void requireLibraryNotExported() {
    for (String name : libraryUsed) {
      Declaration declaration = declared.get(name);
      if (declaration != null && isExportable(declaration)) {
        throw new InputException(
            declaration.origin(),
            "an object file cannot export @%s, since its code needs the C library's %s; rename it"
                .formatted(name, name));
      }
    }
  }
}
