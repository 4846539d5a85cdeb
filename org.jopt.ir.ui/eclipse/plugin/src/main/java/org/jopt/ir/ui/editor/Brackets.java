package org.jopt.ir.ui.editor;

import org.eclipse.jface.text.source.DefaultCharacterPairMatcher;

/** Marks the partner of the bracket at the cursor. */
public final class Brackets extends DefaultCharacterPairMatcher {
  public Brackets() {
    super("()[]{}".toCharArray());
  }
}
