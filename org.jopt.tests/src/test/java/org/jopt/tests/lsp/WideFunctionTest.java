package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import org.jopt.tests.support.WideFunction;
import org.junit.jupiter.api.Test;

class WideFunctionTest extends WithEditor {
  @Test
  void everyRequestIsAnswered() {
    Buffer buffer = open(WideFunction.text(70, 60));
    assertThat(buffer.hover("%v|69")).contains("Live", "Spilled");
    assertThat(buffer.hover("^do|ne9:")).contains("Pass-through", "more");
    assertThat(buffer.hover("= us|hr")).isNotEmpty();
    assertThat(buffer.hint("^done9:")).contains("through");
    for (String method : List.of("focus", "graph", "registers", "assembly", "passes", "optimize")) {
      JsonObject answer = buffer.ask(method, "^done9:");
      assertThat(answer.keySet()).as(method).contains("function").doesNotContain("problem");
    }
  }

  @Test
  void listsAreCutWhereTheTablesWouldBeHuge() {
    JsonObject tables = open(WideFunction.text(600, 900)).ask("registers", "^done9:");
    JsonArray blocks = tables.getAsJsonArray("blocks");
    JsonArray through = blocks.get(1).getAsJsonObject().getAsJsonArray("passThrough");
    assertThat(through.size()).isEqualTo(500_000 / blocks.size());
    // The 600, %n and %sum.
    assertThat(through.get(through.size() - 1).getAsString())
        .isEqualTo("+" + (602 - through.size() + 1) + " more");
  }
}
