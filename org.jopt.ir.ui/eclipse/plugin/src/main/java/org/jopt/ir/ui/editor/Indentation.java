package org.jopt.ir.ui.editor;

import org.eclipse.jface.text.DefaultIndentLineAutoEditStrategy;
import org.eclipse.jface.text.DocumentCommand;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextUtilities;
import org.eclipse.lsp4j.Position;
import org.jopt.ir.ui.support.Positions;

/** Indents after a label or an opening brace, and takes a label or closing brace to the margin. */
public final class Indentation extends DefaultIndentLineAutoEditStrategy {
  @Override
  public void customizeDocumentCommand(IDocument text, DocumentCommand command) {
    if (command.text == null) {
      return;
    }
    Position at = Positions.at(text, command.offset);
    String before =
        Positions.text(text, new Region(command.offset - at.getCharacter(), at.getCharacter()));
    if (before.isBlank() && (command.text.equals("^") || command.text.equals("}"))) {
      command.offset -= before.length();
      command.length += before.length();
    } else if (TextUtilities.equals(text.getLegalLineDelimiters(), command.text) >= 0
        && before.matches("(?!//)\\S.*[:{]\\s*(//.*)?")) {
      command.text += "  ";
    } else {
      super.customizeDocumentCommand(text, command);
    }
  }
}
