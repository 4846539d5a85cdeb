package org.jopt.core.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Signature;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * The first line of a function.
 *
 * @param parameterNames null where none is written
 * @param definesBody false also if the body is only a copy of one that is defined elsewhere
 */
record Header(
    String name,
    boolean isPrivate,
    boolean definesBody,
    Parameter result,
    List<Parameter> parameters,
    List<@Nullable String> parameterNames,
    boolean variadic) {

  /** Words before a function or variable that the importer reads elsewhere, or has no use for. */
  static final Set<String> QUALIFIERS =
      Set.of(
          ("private internal external available_externally dso_local dso_preemptable default"
                  + " hidden protected unnamed_addr local_unnamed_addr externally_initialized")
              .split(" "));

  /** LLVM gives these only to functions whose every call it can see, so C's does as well. */
  static final Set<String> CONVENTIONS = Set.of("ccc", "fastcc", "coldcc");

  static boolean isPrivate(Line line) {
    return says(line, "private") || says(line, "internal");
  }

  static boolean says(Line line, String keyword) {
    return line.tokens().stream().anyMatch(token -> token.is(keyword));
  }

  /** Reads up to the end of the parameters. What follows them matters only to the screen. */
  static Header read(Line line, TermReader terms) {
    boolean definesBody = line.next().is("define") && !says(line, "available_externally");
    while (line.peek().kind() == Token.Kind.METADATA) {
      line.next();
    }
    line.skip(QUALIFIERS);
    line.skip(CONVENTIONS);
    Parameter result = Parameter.readResult(line, terms);
    String name = line.expect(Token.Kind.GLOBAL, "the function's name").text();
    List<Parameter> parameters = new ArrayList<>();
    List<@Nullable String> names = new ArrayList<>();
    line.expect("(");
    while (!line.peek().is(")") && !line.peek().is("...")) {
      parameters.add(Parameter.read(line, terms));
      names.add(line.peek().kind() == Token.Kind.LOCAL ? line.next().text() : null);
      if (!line.peek().is(")")) {
        line.expect(",");
      }
    }
    boolean variadic = line.accept("...");
    line.expect(")");
    return new Header(name, isPrivate(line), definesBody, result, parameters, names, variadic);
  }

  /** Whether it is C's {@code main}, which gets the command line whatever it declares. */
  boolean isMain() {
    return name.equals("main") && definesBody;
  }

  Signature signature(Origin origin) {
    Signature written = Abi.of(parameters, result.type(), origin).signature(variadic);
    return isMain()
        ? new Signature(List.of(Scalar.I32, Scalar.PTR), written.result(), false)
        : written;
  }
}
