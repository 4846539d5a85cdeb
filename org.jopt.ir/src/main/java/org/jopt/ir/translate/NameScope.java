package org.jopt.ir.translate;

import org.jopt.core.ir.Label;
import org.jopt.core.ir.Variable;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Names;
import org.jopt.core.source.Origin;

/** The variables and labels that an instruction can name. */
interface NameScope {
  /** Outside functions, where there are none. */
  NameScope FILE =
      new NameScope() {
        @Override
        public Variable variable(String name, Origin line) {
          throw onlyInFunctions(Names.spell('%', name), line);
        }

        @Override
        public Label label(String name, Origin line) {
          throw onlyInFunctions(Names.spell('^', name), line);
        }
      };

  Variable variable(String name, Origin line);

  /** Throws an {@link InputException} if there is no such block. */
  Label label(String name, Origin line);

  private static InputException onlyInFunctions(String name, Origin line) {
    return new InputException(line.narrowedTo(name), name + " can only stand inside a function");
  }
}
