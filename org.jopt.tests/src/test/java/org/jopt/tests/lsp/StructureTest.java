package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SelectionRange;
import org.eclipse.lsp4j.SelectionRangeParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensDeltaParams;
import org.eclipse.lsp4j.SemanticTokensEdit;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;

class StructureTest extends WithEditor {
  @Test
  void afterAnEditOnlyTheChangedColoursAreSent() {
    Buffer buffer = open("func @f() {\n^a:\n  print 1\n  return\n}\n");
    SemanticTokensParams whole = new SemanticTokensParams(buffer.id);
    SemanticTokens before = Editor.await(buffer.service.semanticTokensFull(whole));
    buffer.replace("  print 1", "  %x = copy i64 1\n  print %x");
    SemanticTokensDeltaParams since =
        new SemanticTokensDeltaParams(buffer.id, before.getResultId());
    SemanticTokensEdit edit =
        Editor.await(buffer.service.semanticTokensFullDelta(since)).getRight().getEdits().get(0);
    List<Integer> data = new ArrayList<>(before.getData());
    data.subList(edit.getStart(), edit.getStart() + edit.getDeleteCount()).clear();
    data.addAll(edit.getStart(), edit.getData());
    assertThat(edit.getData()).hasSizeLessThanOrEqualTo(30);
    // That id is no longer the last, so all tokens come.
    assertThat(Editor.await(buffer.service.semanticTokensFullDelta(since)).getLeft().getData())
        .isEqualTo(data);
  }

  @Test
  void theOutlineHasBlocksAndMembers() {
    Buffer buffer = open(Samples.SHAPES);
    List<DocumentSymbol> tree =
        Editor.await(buffer.service.documentSymbol(new DocumentSymbolParams(buffer.id))).stream()
            .map(Either::getRight)
            .toList();
    assertThat(tree)
        .extracting(DocumentSymbol::getName)
        .containsExactly(
            "Measured", "Shape", "Square", "Field", "@flat", "@square", "@add", "@main", "@wreck");
    assertThat(tree.get(1).getChildren())
        .extracting(DocumentSymbol::getKind)
        .containsExactly(SymbolKind.Field, SymbolKind.Field, SymbolKind.Method);
    DocumentSymbol flat = tree.get(4);
    assertThat(flat.getDetail()).isEqualTo("(Object, i64) -> i64");
    assertThat(buffer.textOf(flat.getSelectionRange())).isEqualTo("@flat");
    assertThat(buffer.textOf(flat.getRange())).startsWith("func @flat").endsWith("}");
    assertThat(buffer.textOf(flat.getChildren().get(0).getRange()))
        .isEqualTo("^entry:\n  return 0");
  }

  @Test
  void workspaceSymbolsComeFromEveryOpenDocument() {
    Buffer one = open("extern func @zebra.crossing()\n");
    Buffer other = open("class Zoo {\n  zebraCount: i64\n}\n");
    assertThat(
            Editor.await(
                    editor.server.getWorkspaceService().symbol(new WorkspaceSymbolParams("ZbrC")))
                .getRight())
        .extracting(symbol -> symbol.getName() + " " + symbol.getLocation().getLeft().getUri())
        .containsExactly("zebraCount " + other.id.getUri(), "@zebra.crossing " + one.id.getUri());
  }

  @Test
  void bodiesBlocksAndCommentsFold() {
    Buffer buffer =
        open(
            "// one\n// two\nfunc @f() {\n^a:\n  jump ^b\n^b:\n  print 1\n  return\n}\nextern data @d\n");
    assertThat(Editor.await(buffer.service.foldingRange(new FoldingRangeRequestParams(buffer.id))))
        .extracting(fold -> fold.getStartLine() + "-" + fold.getEndLine())
        .filteredOn(fold -> !fold.matches("1\\d.*"))
        .containsExactlyInAnyOrder("0-1", "2-7", "3-4", "5-7");
  }

  @Test
  void aSelectionGrowsFromTheWordToTheFunction() {
    Buffer buffer = open("func @f() {\n^a:\n  print 12\n  return\n}\n");
    List<String> steps = new ArrayList<>();
    SelectionRange range =
        Editor.await(
                buffer.service.selectionRange(
                    new SelectionRangeParams(buffer.id, List.of(buffer.at("1|2")))))
            .get(0);
    for (; range != null; range = range.getParent()) {
      steps.add(buffer.textOf(range.getRange()));
    }
    assertThat(steps)
        .containsExactly(
            "12",
            "print 12",
            "^a:\n  print 12\n  return",
            "func @f() {\n^a:\n  print 12\n  return\n}");
  }

  private List<String> coloured(Buffer buffer, SemanticTokens tokens) {
    List<String> types = editor.offered.getSemanticTokensProvider().getLegend().getTokenTypes();
    List<Integer> data = tokens.getData();
    List<String> words = new ArrayList<>();
    for (int i = 0, line = 0, column = 0; i < data.size(); i += 5) {
      column = data.get(i + 1) + (data.get(i) == 0 ? column : 0);
      line += data.get(i);
      String text =
          buffer.textOf(
              new Range(new Position(line, column), new Position(line, column + data.get(i + 2))));
      words.add(text + ":" + types.get(data.get(i + 3)) + (data.get(i + 4) == 1 ? "!" : ""));
    }
    return words;
  }

  @Test
  void tokensTellNamesFromKeywordsAlsoAfterAnEdit() {
    Buffer buffer =
        open(
            "class to {\r\n  class: to[]\r\n}\r\nfunc @f(%o: to) {\r\n^a:\r\n  %c = getfield %o, to.class, %t // '//'\r\n  print '😀', -1.5, %c\r\n}\r\n");
    assertThat(
            coloured(
                buffer,
                Editor.await(
                    buffer.service.semanticTokensFull(new SemanticTokensParams(buffer.id)))))
        .startsWith(
            "class:keyword",
            "to:class!",
            "class:property!",
            "to:class",
            "func:keyword",
            "@f:function!",
            "%o:parameter!",
            "to:class",
            "^a:label!",
            "%c:variable!",
            "getfield:keyword",
            "%o:parameter",
            "to:class",
            "class:property",
            "%t:variable",
            "// '//':comment");
    buffer.replace("class to {", "\r\nclass to {");
    Range line = new Range(buffer.at("print"), buffer.at("-1.5, %c|"));
    assertThat(
            coloured(
                buffer,
                Editor.await(
                    buffer.service.semanticTokensRange(
                        new SemanticTokensRangeParams(buffer.id, line)))))
        .containsExactly("print:keyword", "'😀':string", "1.5:number", "%c:variable");
  }

  @Test
  void slashesInALocationStartNoComment() {
    Buffer buffer = editor.open("func @f() <\"a//b.c\":1> { // real\n^a:\n  return\n}\n");
    assertThat(
            coloured(
                buffer,
                Editor.await(
                    buffer.service.semanticTokensFull(new SemanticTokensParams(buffer.id)))))
        .filteredOn(word -> word.endsWith(":comment"))
        .containsExactly("// real:comment");
  }

  @Test
  void formattingARangeLeavesTheOtherLines() {
    Buffer buffer = editor.open("func @f() {\n^a:\nprint 1,1\nprint 2,2\nprint 3,3\nreturn\n}\n");
    Range lines = new Range(buffer.at("print 2"), buffer.at("return"));
    buffer.apply(
        Editor.await(
            buffer.service.rangeFormatting(
                new DocumentRangeFormattingParams(
                    buffer.id, new FormattingOptions(4, false), lines))));
    assertThat(buffer.text())
        .isEqualTo("func @f() {\n^a:\nprint 1,1\n  print 2, 2\n  print 3, 3\nreturn\n}\n");
  }

  private static List<? extends TextEdit> format(Buffer buffer) {
    return buffer.apply(
        Editor.await(
            buffer.service.formatting(
                new DocumentFormattingParams(buffer.id, new FormattingOptions(4, false)))));
  }

  @Test
  void formattingKeepsCommentsLiteralsLineEndsAndBrokenLines() {
    Buffer buffer =
        editor.open(
            "\r\n\r\ndata @d=i32 0x1,- 2\r\nfunc  @f( %p:ptr )->i64{\r\n  ^a :   // 😀\r\n\r\n\r\n// why\r\n\t%x=load i64[%p+%i * 8 - 4]\r\n      oops  [[\r\nreturn %x\r\n  }");
    format(buffer);
    assertThat(buffer.text())
        .isEqualTo(
            "data @d = i32 0x1, -2\r\n\r\nfunc @f(%p: ptr) -> i64 {\r\n^a: // 😀\r\n\r\n  // why\r\n  %x = load i64 [%p + %i*8 - 4]\r\n      oops  [[\r\n  return %x\r\n}\r\n");
    assertThat(format(buffer)).isEmpty();
  }
}
