package org.jopt.ir.ide.assist;

import java.util.List;

/** What a proposal inserts: as it stands, and in LSP's snippet syntax, with fields to type over. */
public record Insertion(String text, String snippet) {
  static Insertion of(String text) {
    return withFields(List.of(text));
  }

  /** Every second piece is a field's default. The pieces may be the user's text. */
  static Insertion withFields(List<String> pieces) {
    StringBuilder snippet = new StringBuilder();
    for (int i = 0; i < pieces.size(); i++) {
      boolean isField = i % 2 == 1;
      String escaped = pieces.get(i).replaceAll(isField ? "[\\\\$}]" : "[\\\\$]", "\\\\$0");
      snippet.append(
          isField ? "${" + (i + 1) / 2 + (escaped.isEmpty() ? "" : ":") + escaped + "}" : escaped);
    }
    return new Insertion(String.join("", pieces), snippet.toString());
  }

  /** For jopt's own snippets, which need no escapes. */
  static Insertion ofSnippet(String snippet) {
    return new Insertion(snippet.replaceAll("\\$\\{\\d:([^}]*)}|\\$0", "$1"), snippet);
  }

  public boolean hasFields() {
    return snippet.replaceAll("\\\\.", "").contains("$");
  }
}
