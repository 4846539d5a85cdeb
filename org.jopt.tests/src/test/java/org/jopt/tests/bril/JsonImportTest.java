package org.jopt.tests.bril;

import static org.assertj.core.api.Assertions.assertThat;

import org.jopt.core.bril.Bril;
import org.jopt.core.ir.Program;
import org.jopt.tests.interp.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonImportTest {
  private static final String SAMPLE =
      """
      {"functions": [{
        "instrs": [
          {"op": "const", "dest": "big", "type": "int", "value": 9007199254740993},
          {"value": 2, "type": "float", "dest": "a name", "op": "const", "pos": {"row": 1}},
          {"op": "const", "dest": "", "type": "char", "value": "\\ud83d\\udc31"},
          {"op": "const", "dest": "n", "value": 1, "type": null},
          {"op": "alloc", "dest": "p", "type": {"ptr": {"ptr": "int"}}, "args": ["n"]},
          {"label": "0 \\"odd\\""},
          {
            "op": "print",
            "args": ["big", "a name", "", "yes"], "funcs": [], "labels": null
          }
        ],
        "args": [{"name": "yes", "type": "bool"}], "name": "main"}], "imports": []}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF"})
  void readsExactIntegersAnyNamesAndKeysInAnyOrder(String mark) {
    Program program = Imports.checked(Bril.fromJson("f", mark + SAMPLE.replace("\n", "\r\n")));
    assertThat(Run.of(program, "true").finished())
        .isEqualTo("9007199254740993 2.00000000000000000 🐱 true\n");
    assertThat(program.functions().get(0).instructions())
        .map(instruction -> instruction.origin().line() + 1)
        .containsExactly(3, 4, 5, 6, 7, 7, 8, 10, 14);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                   | 1:1: error: this is not valid JSON: the file ends too soon
          {"functions" []}                     | 1:14: error: this is not valid JSON: was expecting a colon to separate field name and value
          {"functions": [],}                   | 1:18: error: this is not valid JSON: was expecting double-quote to start field name
          {"functions": []} {}                 | 1:19: error: this is not valid JSON: more follows the value
          []                                   | 1:1: error: a Bril program must be a JSON object
          {"name": "a package"}                | 1:1: error: a Bril program needs the key "functions"
          {"functions": 12}                    | 1:15: error: "functions" must be a list
          {"functions": [{"name": true}]}      | 1:25: error: a name must be a JSON string
          {"functions": [{"name": "\\ud800"}]} | 1:25: error: this string has half of a surrogate pair
          {"imports": [{}], "functions": []}   | 1:14: error: "imports" needs Bril's import extension, which jopt does not import
          """)
  void locatesWhatIsNotBril(String json, String expected) {
    assertThat(Imports.messages(Bril.fromJson("f", json))).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"dest": "x"}                                 | 2:1: error: an instruction needs the key "op"
          {"op": "guard"}                               | 2:8: error: guard needs Bril's speculation extension
          {"op": "const", "dest": "x"}                  | 2:1: error: a const needs the key "value"
          {"op": "const", "dest": "x", "value": "ab"}   | 2:39: error: a char holds exactly one character
          {"op": "const", "dest": "x", "value": -9223372036854775809} | 2:39: error: this number does not fit
          {"op": "undef", "dest": "x", "type": {}}      | 2:38: error: a type is a string or {"ptr": TYPE}
          {"op": "jmp", "labels": ["gone"]}             | 2:26: error: .gone is not defined
          """)
  void locatesABadInstruction(String instruction, String expected) {
    String json = "{\"functions\": [{\"name\": \"main\", \"instrs\": [\n" + instruction + "]}]}";
    assertThat(Imports.messages(Bril.fromJson("f", json)))
        .singleElement()
        .asString()
        .startsWith(expected);
  }

  @Test
  void everyTruncationAndDeepNestingIsAnError() {
    for (int length = 0; length < SAMPLE.strip().length(); length++) {
      assertThat(Bril.fromJson("f", SAMPLE.substring(0, length)).hasErrors()).isTrue();
    }
    assertThat(Imports.messages(Bril.fromJson("f", "[".repeat(100_000))))
        .singleElement()
        .asString()
        .contains("nesting limit");
  }
}
