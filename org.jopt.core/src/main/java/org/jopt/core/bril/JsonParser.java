package org.jopt.core.bril;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jopt.core.source.Comments;
import org.jopt.core.source.InputException;
import org.jspecify.annotations.Nullable;

/** Reads Bril's JSON format. Keys that it does not know, such as positions, are ignored. */
final class JsonParser {
  private JsonParser() {}

  /** Throws an {@link InputException} at the first thing that is not Bril. */
  static Syntax.File parse(InputText input) {
    JsonValue.Members program = JsonTreeReader.read(input).asObject("a Bril program");
    refuse(program, "imports", Extension.IMPORT);
    refuse(program, "structs", Extension.STRUCTS);
    program.required("functions", "a Bril program");
    return new Syntax.File(
        program.list("functions").stream().map(JsonParser::function).toList(), List.of());
  }

  private static void refuse(JsonValue.Members program, String key, Extension extension) {
    List<JsonValue> entries = program.list(key);
    if (!entries.isEmpty()) {
      throw extension.refuse("\"" + key + "\"", entries.get(0).origin());
    }
  }

  private static Syntax.Func function(JsonValue json) {
    JsonValue.Members function = json.asObject("a function");
    Syntax.Name name = function.required("name", "a function").asName();
    function.required("instrs", "a function");
    return new Syntax.Func(
        name,
        function.list("args").stream().map(JsonParser::parameter).toList(),
        optionalType(function),
        function.list("instrs").stream().map(JsonParser::item).toList(),
        name.origin(),
        Comments.NONE,
        function.end(),
        Comments.NONE);
  }

  private static Syntax.Parameter parameter(JsonValue json) {
    JsonValue.Members parameter = json.asObject("a parameter");
    return new Syntax.Parameter(
        parameter.required("name", "a parameter").asName(),
        type(parameter.required("type", "a parameter")));
  }

  private static Syntax.Item item(JsonValue json) {
    JsonValue.Members item = json.asObject("an instruction");
    JsonValue label = item.optional("label");
    if (label != null && item.optional("op") == null) {
      return new Syntax.Mark(label.asName(), Comments.NONE);
    }
    Syntax.Name word = item.required("op", "an instruction").asName();
    Op op = Op.named(word);
    JsonValue destination = item.optional("dest");
    boolean oneLine = item.origin().line() == item.end().line();
    return new Syntax.Operation(
        op,
        destination == null ? null : destination.asName(),
        optionalType(item),
        names(item, "args"),
        names(item, "funcs"),
        names(item, "labels"),
        op == Op.CONST ? literal(item.required("value", "a const")) : null,
        oneLine ? item.origin() : word.origin(),
        Comments.NONE);
  }

  private static List<Syntax.Name> names(JsonValue.Members item, String key) {
    return item.list(key).stream().map(JsonValue::asName).toList();
  }

  private static Literal literal(JsonValue json) {
    if (json instanceof JsonValue.Numeral number) {
      return Literal.number(number.text(), json.origin());
    }
    if (json instanceof JsonValue.Truth truth) {
      return new Literal(BrilType.BOOL, Boolean.toString(truth.value()), json.origin());
    }
    if (json instanceof JsonValue.Text string) {
      return new Literal(BrilType.CHAR, string.text(), json.origin());
    }
    throw new InputException(json.origin(), "a value is a number, true, false or one character");
  }

  private static @Nullable BrilType optionalType(JsonValue.Members owner) {
    JsonValue type = owner.optional("type");
    return type == null ? null : type(type);
  }

  private static BrilType type(JsonValue json) {
    List<Syntax.Name> names = new ArrayList<>();
    JsonValue rest = json;
    while (rest instanceof JsonValue.Members wrapper && wrapper.members().size() == 1) {
      Map.Entry<String, JsonValue> only = wrapper.members().entrySet().iterator().next();
      names.add(new Syntax.Name(only.getKey(), wrapper.origin()));
      rest = only.getValue();
    }
    if (!(rest instanceof JsonValue.Text)) {
      throw new InputException(rest.origin(), "a type is a string or {\"ptr\": TYPE}");
    }
    names.add(rest.asName());
    return BrilType.of(names);
  }
}
