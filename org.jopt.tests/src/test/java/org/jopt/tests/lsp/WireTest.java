package org.jopt.tests.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jopt.core.source.SourceFile;
import org.jopt.ir.ide.lsp.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that no client library would write. A single quote in them stands for a double one. */
class WireTest {
  private static final String TEXT =
      "func @main() {\n^a:\n  %x = add i64 1, 2\n  print %x\n  return\n}\n";
  private static final String DOCUMENT = "'textDocument':{'uri':'a:a'}";

  private final List<String> script = new ArrayList<>();
  private String capabilities = "{}";

  private void raw(String content) {
    script.add(content.replace('\'', '"'));
  }

  private void request(Object id, String method, String params) {
    raw("{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}".formatted(id, method, params));
  }

  private void notify(String method, Map<String, ?> params) {
    script.add(Editor.GSON.toJson(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
  }

  private void open(String uri, String text) {
    notify(
        "textDocument/didOpen",
        Map.of(
            "textDocument", Map.of("uri", uri, "languageId", "jir", "version", 0, "text", text)));
  }

  private void change(int line, int character, int endLine, int endCharacter, String text) {
    Map<String, ?> range =
        Map.of(
            "start", Map.of("line", line, "character", character),
            "end", Map.of("line", endLine, "character", endCharacter));
    notify(
        "textDocument/didChange",
        Map.of(
            "textDocument", Map.of("uri", "a:a", "version", script.size()),
            "contentChanges", List.of(Map.of("range", range, "text", text))));
  }

  /** Sends the script between initialize and exit, all at once, and gives the answers to it. */
  private List<JsonObject> answers() {
    raw("{'jsonrpc':'2.0','id':'last','method':'shutdown'}");
    raw("{'jsonrpc':'2.0','method':'exit'}");
    request("'first'", "initialize", "{'capabilities':" + capabilities + "}");
    script.add(0, script.remove(script.size() - 1));
    ByteArrayOutputStream in = new ByteArrayOutputStream();
    for (String content : script) {
      String header =
          content.contains("\r\n\r\n")
              ? ""
              : "Content-Length: " + content.getBytes(UTF_8).length + "\r\n\r\n";
      in.writeBytes((header + content).getBytes(UTF_8));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(Server.serve(new ByteArrayInputStream(in.toByteArray()), out, null)).isZero();
    List<JsonObject> all =
        Stream.of(out.toString(UTF_8).split("Content-Length: \\d+\r\n\r\n"))
            .skip(1)
            .map(content -> JsonParser.parseString(content).getAsJsonObject())
            .filter(message -> !message.has("method"))
            .toList();
    assertThat(all.get(all.size() - 1).get("id")).isEqualTo(new JsonPrimitive("last"));
    return all.subList(1, all.size() - 1);
  }

  private String onlyError() {
    List<JsonObject> answers = answers();
    assertThat(answers).hasSize(1);
    assertThat(answers.get(0).toString()).doesNotContain("Exception");
    return answers.get(0).get("id") + " " + answers.get(0).getAsJsonObject("error").get("code");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'id':1,'method':                                                    | null -32700
          ""                                                                   | null -32700
          {id:1,method:shutdown}                                               | null -32700
          {'id':1,'method':'workspace/symbol','params':{'query':''}} and more  | null -32700
          [1]                                                                  | null -32600
          {'id':1}                                                             | 1 -32600
          {'id':1,'method':7}                                                  | 1 -32600
          {'id':{},'method':'shutdown'}                                        | null -32600
          {'id':1,'method':'$/unknown'}                                        | 1 -32601
          {'id':1,'method':'unknown','params':{}}                              | 1 -32601
          {'id':1,'method':'exit'}                                             | 1 -32601
          {'id':1,'method':'workspaceSymbol/resolve','params':{'name':'a','kind':1,'location':{'uri':'a:a'}}} | 1 -32601
          {'id':1,'method':'textDocument/hover'}                               | 1 -32602
          {'id':1,'method':'textDocument/hover','params':{}}                   | 1 -32602
          {'params':7,'method':'textDocument/hover','id':1}                    | 1 -32602
          {'id':1,'method':'textDocument/hover','params':{'textDocument':{'uri':'a:a'}}} | 1 -32602
          {'id':1,'method':'jopt/focus','params':{'textDocument':{'uri':'a:a'},'position':{'line':'x'}}} | 1 -32602
          {'id':1,'method':'codeAction/resolve','params':{'title':'a','data':{}}} | 1 -32602
          {'id':1,'method':'workspace/executeCommand','params':{'command':'jopt.apply','arguments':['a:a']}} | 1 -32602
          {'id':1,'method':'workspace/executeCommand','params':{'command':'jopt.optimize','arguments':['a:a','x']}} | 1 -32602
          """)
  void eachKindOfBadMessageHasItsCode(String content, String idAndCode) {
    open("a:a", TEXT);
    raw(content);
    assertThat(onlyError()).isEqualTo(idAndCode);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{oops", "{'id':1,'method':'textDocument/hover','params':{'position':7,'a':'"})
  void aLongMalformedMessageCostsOnlyItself(String start) {
    raw(start + "x".repeat(100_000) + "'}}");
    assertThat(onlyError()).isIn("null -32700", "1 -32602");
  }

  @ParameterizedTest
  @CsvSource({
    "content-length: 2, -32600",
    "Content-Length: abc, -32700",
    "Content-Type: a, -32700"
  })
  void aStrangeHeaderCostsOnlyItsMessage(String header, int code) {
    raw(header + "\r\n\r\n{}");
    assertThat(onlyError()).isEqualTo("null " + code);
  }

  @Test
  void nothingIsSaidOfATextAfterALostChange() {
    open("a:a", TEXT);
    raw(
        "{'method':'textDocument/didChange','params':{"
            + DOCUMENT
            + ",'contentChanges':[{'range':{},'text':''}]}}");
    request(1, "jopt/run", "{" + DOCUMENT + "}");
    assertThat(onlyError()).isEqualTo("1 -32602");
  }

  @Test
  void badNotificationsAndAnswersGetNoAnswer() {
    raw("{'method':'$/unknown'}");
    raw("{'method':'textDocument/didOpen','params':7}");
    raw("{'method':'shutdown'}");
    raw("{'id':null,'error':{'code':-32700,'message':'what?'}}");
    assertThat(answers()).isEmpty();
  }

  @Test
  void positionsOutsideTheTextAreItsEnds() {
    open("a:a", TEXT);
    change(-5, 3, -1, -1, "// top\n");
    change(3, 4, 3, -2, "  %y");
    change(4, 10, 4, 8, "%y");
    String outside = "{'line':-1,'character':-1}";
    List<String> methods =
        List.of("hover", "completion", "signatureHelp", "definition", "documentHighlight");
    for (String method : methods) {
      request(
          "'" + method + "'",
          "textDocument/" + method,
          "{" + DOCUMENT + ",'position':" + outside + "}");
    }
    String all = "{'start':" + outside + ",'end':{'line':4294967295,'character':4294967295}}";
    request(1, "textDocument/inlayHint", "{" + DOCUMENT + ",'range':" + all + "}");
    request(2, "jopt/run", "{" + DOCUMENT + "}");
    List<JsonObject> answers = answers();
    assertThat(answers).hasSize(methods.size() + 2).noneMatch(answer -> answer.has("error"));
    assertThat(answers.toString()).contains("last use %y", "\"output\":\"3\\n\"");
  }

  @Test
  void shutdownWaitsForWorkBesideTheAnalyser() {
    open("a:a", "func @main() {\n^a:\n  jump ^a\n}\n");
    notify(
        "workspace/didChangeConfiguration",
        Map.of("settings", Map.of("jopt", Map.of("run", Map.of("steps", 3_000_000)))));
    request(1, "jopt/run", "{" + DOCUMENT + "}");
    request(2, "jopt/graph", "{" + DOCUMENT + "}");
    assertThat(answers()).hasSize(2).allMatch(answer -> answer.has("result"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "['plaintext','markdown'] | plaintext",
        "['plaintext'] | plaintext",
        "[] | plaintext",
        "['markdown','plaintext'] | markdown"
      })
  void aHoverComesInTheFormatThatTheClientPrefers(String formats, String kind) {
    capabilities = "{'textDocument':{'hover':{'contentFormat':" + formats + "}}}";
    open("a:a", TEXT);
    request(1, "textDocument/hover", "{" + DOCUMENT + ",'position':{'line':2,'character':3}}");
    JsonObject hover = answers().get(0).getAsJsonObject("result").getAsJsonObject("contents");
    assertThat(hover.get("kind").getAsString()).isEqualTo(kind);
    assertThat(hover.get("value").getAsString().contains("`")).isEqualTo(kind.equals("markdown"));
  }

  @ParameterizedTest
  @CsvSource({
    "file://localhost, a%20b, a b",
    "FILE://, a, a",
    "file:, a, a",
    "file://, a [1] #2 100% {x}?, a [1] #2 100% {x}?",
    "file://, a%25b+c, a%b+c"
  })
  void assemblyLandsBesideAFileHoweverItsUriIsSpelt(
      String scheme, String spelt, String name, @TempDir Path folder) {
    String uri = scheme + folder + "/" + spelt + ".jir";
    open(uri, TEXT);
    request(1, "workspace/executeCommand", "{'command':'jopt.lower','arguments':['" + uri + "']}");
    assertThat(answers().get(0).get("result").getAsString())
        .isEqualTo(folder.resolve(name + ".s").toUri().toString());
    assertThat(folder.resolve(name + ".s")).isNotEmptyFile();
  }

  @Test
  void lineEndsThatAreTypedInPiecesCountAsTheEditorCountsThem() {
    Random random = new Random(1);
    List<String> pieces = List.of("\r", "\n", "\r\n", "", "", " ", "\n\r");
    String blanks = " \n\r\n \r \n";
    open("a:a", blanks + TEXT);
    List<Integer> expected = new ArrayList<>();
    for (int id = 0; id < 300; id++) {
      int start = outsideCrLf(blanks, random.nextInt(blanks.length() + 1));
      int end = outsideCrLf(blanks, Math.min(blanks.length(), start + random.nextInt(2)));
      List<String> before = SourceFile.splitLines(blanks.substring(0, start));
      List<String> through = SourceFile.splitLines(blanks.substring(0, end));
      String piece = pieces.get(random.nextInt(pieces.size()));
      change(
          before.size() - 1,
          before.get(before.size() - 1).length(),
          through.size() - 1,
          through.get(through.size() - 1).length(),
          piece);
      blanks = blanks.substring(0, start) + piece + blanks.substring(end);
      expected.add(SourceFile.splitLines(blanks).size() - 1);
      request(id, "textDocument/documentSymbol", "{" + DOCUMENT + "}");
    }
    List<JsonObject> answers = answers();
    assertThat(answers).hasSameSizeAs(expected);
    for (JsonObject answer : answers) {
      JsonElement found = answer.getAsJsonArray("result").get(0);
      for (String key : List.of("location", "range", "start", "line")) {
        found = found.getAsJsonObject().get(key);
      }
      assertThat(found.getAsInt()).isEqualTo(expected.get(answer.get("id").getAsInt()));
    }
  }

  private static int outsideCrLf(String text, int offset) {
    return text.startsWith("\r\n", offset - 1) ? offset + 1 : offset;
  }
}
