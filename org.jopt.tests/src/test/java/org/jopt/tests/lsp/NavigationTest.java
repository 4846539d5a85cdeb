package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NavigationTest extends WithEditor {
  private static List<String> definitions(Buffer buffer, String mark) {
    return Editor.await(buffer.service.definition(new DefinitionParams(buffer.id, buffer.at(mark))))
        .getLeft()
        .stream()
        .map(each -> buffer.marked(each.getRange()))
        .toList();
  }

  private static List<String> references(Buffer buffer, String mark, boolean withDeclaration) {
    return Editor.await(
            buffer.service.references(
                new ReferenceParams(
                    buffer.id, buffer.at(mark), new ReferenceContext(withDeclaration))))
        .stream()
        .map(each -> buffer.marked(each.getRange()))
        .toList();
  }

  private static CompletableFuture<WorkspaceEdit> rename(Buffer buffer, String mark, String name) {
    return buffer.service.rename(new RenameParams(buffer.id, buffer.at(mark), name));
  }

  @Test
  void aReadLeadsToTheAssignmentsThatReachIt() {
    Buffer buffer =
        open(
            """
        func @f(%x: i64, %c: bool) {
        ^entry:
          branch %c, ^set, ^join
        ^set:
          %x = copy i64 1
          %x = copy i64 2
          jump ^join
        ^join:
          %y = phi i64 [^entry: %x], [^set: %x]
          print %x, %y
          %x = copy i64 3
          return
        }
        """);
    assertThat(definitions(buffer, "print %x|"))
        .containsExactly("func @f(«%x»: i64, %c: bool) {", "«%x» = copy i64 2");
    assertThat(definitions(buffer, "[^set: %|x")).containsExactly("«%x» = copy i64 2");
    assertThat(definitions(buffer, "[^|set")).containsExactly("«^set»:");
    assertThat(definitions(buffer, "add i64 %|z")).containsExactly("func @wreck(«%z»: i64 {");
    assertThat(definitions(buffer, "co|py")).isEmpty();
  }

  @Test
  void everyOtherKindOfNameLeadsToItsDeclaration() {
    Buffer buffer = open(Samples.SHAPES.replace("\n", "\r\n"));
    assertThat(definitions(buffer, "call @f|lat"))
        .containsExactly("func «@flat»(%this: Object, %scale: i64) -> i64 {");
    assertThat(definitions(buffer, "Sq|uare.sides"))
        .containsExactly("class «Square» extends Shape implements Measured {");
    assertThat(definitions(buffer, "Square.si|des")).containsExactly("«sides»: i64");
    assertThat(definitions(buffer, "Shape.ar|ea("))
        .containsExactly("method «area»(i64) -> i64 = @flat");
    assertThat(definitions(buffer, "%self, st|ep"))
        .containsExactly("%set = closures (next: @add), («step»: 1)");
    assertThat(definitions(buffer, "'😀', %|sides"))
        .containsExactly("«%sides» = getfield %s, Shape.sides, %safe");
  }

  @Test
  void referencesFollowInheritanceAndStayInTheirFunction() {
    Buffer buffer = open(Samples.SHAPES);
    assertThat(references(buffer, "  si|des: i64", false))
        .containsExactly(
            "setfield %s, Square.«sides», 4, %safe", "%sides = getfield %s, Shape.«sides», %safe");
    assertThat(references(buffer, "Shape.ar|ea(", true)).hasSize(4);
    assertThat(references(buffer, "return %ar|ea", true))
        .containsExactly("«%area» = mul i64 %size, %scale", "return «%area»");
    List<? extends DocumentHighlight> highlights =
        Editor.await(
            buffer.service.documentHighlight(
                new DocumentHighlightParams(buffer.id, buffer.at("%su|m"))));
    assertThat(highlights.stream().map(DocumentHighlight::getKind))
        .containsExactly(DocumentHighlightKind.Write, DocumentHighlightKind.Read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "%si|des =;count;, %count",
        "%si|des =;%count;%count = getfield",
        "%si|des =;two words;%\"two words\" =",
        "%si|des =;%\"a\\tb\";%\"a\\tb\" =",
        "^en|try;^go;^go:",
        "@f|lat;level;= @level",
        "@a|dd;@größe;next: @größe",
        "new Sq|uare;Box;\"Box.odd size\"",
        "new Sq|uare;my box;\"my box.sides\"",
        "class Sh|ape;class;extends class implements",
        "Shape.si|des;corners;Square.corners",
        "Square.odd| size;size;Square.size, %safe",
        "Shape.ar|ea;method;Shape.method(",
        "%set, ne|xt;after;(after: @add)",
        "(st|ep;by;%self, by"
      })
  void renamingKeepsTheProgram(String mark, String name, String expected) {
    Buffer buffer = open(Samples.SHAPES);
    int errors = buffer.errors().size();
    buffer.apply(Editor.await(rename(buffer, mark, name)));
    assertThat(buffer.text()).contains(expected);
    assertThat(buffer.errors()).hasSize(errors);
    assertThat(output(buffer)).isEqualTo("13 0 😀 4\n");
  }

  @Test
  void aMethodIsRenamedWithItsOverridesButNotItsNamesakes() {
    Buffer buffer = open(Samples.SHAPES);
    buffer.apply(Editor.await(rename(buffer, "method ar|ea", "extent")));
    assertThat(buffer.text().split("method extent")).hasSize(4);
    assertThat(buffer.text())
        .contains("class Field {\n  sides: i64\n  method area(", "%area = callvirt Shape.extent");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "%si|des =;safe;%safe is already used on line 44",
        "%si|des =;^x;a variable starts with %, not ^",
        "%si|des =;%;the new name is empty",
        "@f|lat;wreck;@wreck is already used",
        "new Sq|uare;i64;part of the language",
        "Shape.si|des;odd size;Square already has a field \"odd size\"",
        "Shape.si|des;a.b;cannot hold a dot",
        "get|field;x;part of the language",
        "%this: Obj|ect;x;part of the language",
        "// Has| no;x;there is no name here"
      })
  void aRenameThatWouldChangeTheMeaningIsRefused(String mark, String name, String reason) {
    assertThat(Editor.failure(rename(open(Samples.SHAPES), mark, name)).getMessage())
        .contains(reason);
  }

  @Test
  void renamingStartsFromTheNameAsItIsSpelled() {
    Buffer buffer = open(Samples.SHAPES);
    PrepareRenameResult start =
        Editor.await(
                buffer.service.prepareRename(
                    new PrepareRenameParams(buffer.id, buffer.at("Shape.si|des"))))
            .getSecond();
    assertThat(start.getPlaceholder())
        .isEqualTo(buffer.textOf(start.getRange()))
        .isEqualTo("sides");
  }

  @Test
  void callsAreFoundByNameThroughMethodsAndThroughClosures() {
    Buffer buffer = open(Samples.SHAPES);
    CallHierarchyItem main =
        Editor.await(
                buffer.service.prepareCallHierarchy(
                    new CallHierarchyPrepareParams(buffer.id, buffer.at("print %more"))))
            .get(0);
    assertThat(
            Editor.await(
                buffer.service.callHierarchyOutgoingCalls(
                    new CallHierarchyOutgoingCallsParams(main))))
        .extracting(call -> call.getTo().getName() + " " + call.getFromRanges().size())
        .containsExactly("@flat 2", "@square 1", "@add 1");
    CallHierarchyItem flat =
        Editor.await(
                buffer.service.prepareCallHierarchy(
                    new CallHierarchyPrepareParams(buffer.id, buffer.at("call @f|lat"))))
            .get(0);
    assertThat(
            Editor.await(
                buffer.service.callHierarchyIncomingCalls(
                    new CallHierarchyIncomingCallsParams(flat))))
        .extracting(call -> call.getFrom().getName())
        .containsExactly("@main");
  }
}
