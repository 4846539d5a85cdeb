package org.jopt.core.aliases;

import org.jopt.core.ir.Declaration;
import org.jopt.core.ir.Instruction;
import org.jopt.core.ir.Value;
import org.jopt.core.symbols.Symbol;
import org.jspecify.annotations.Nullable;

/** What an initializer leaves in a field: known if one {@code initfield} on every path fills it. */
record InitializedField(String symbol, Value initializer, long index) implements Resolver.Question {
  @Override
  public @Nullable Knowledge answer(Resolver resolver) {
    Declaration declaration = resolver.declared(initializer, Symbol.Kind.FUNCTION);
    SurveyedBody body = declaration == null ? null : resolver.body(declaration);
    Instruction store = body == null ? null : body.certainStore(symbol, index);
    return body == null || store == null ? null : resolver.read(new Located(body, store), 2);
  }
}
