package org.jopt.ir.translate;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jopt.core.ir.Escapes;
import org.jopt.core.source.InputException;
import org.jopt.core.source.Origin;
import org.jopt.core.source.SourcePlace;
import org.jspecify.annotations.Nullable;

/** Translates the source location at the end of a line. */
final class Places {
  private static final Pattern PLACE =
      Pattern.compile("<(?:(\".*\"):)?(\\d{1,9})(?::(\\d{1,9}))?>", Pattern.DOTALL);

  private Places() {}

  /** The line's origin with the place, if one is written. Its file may be the function's. */
  static Origin placed(Origin line, @Nullable String written, Origin function) {
    if (written == null) {
      return line;
    }
    Matcher parts = PLACE.matcher(written);
    if (!parts.matches()) {
      throw new InputException(line.narrowedTo(written), "no file has so many lines or columns");
    }
    String file;
    if (parts.group(1) != null) {
      file = Escapes.decodeText(parts.group(1), line);
    } else if (function.place() != null) {
      file = function.place().file();
    } else {
      throw new InputException(
          line.narrowedTo(written),
          "name the file here or on the function's first line, as in <\"main.c\":12>");
    }
    int column = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
    return line.at(new SourcePlace(file, Integer.parseInt(parts.group(2)), column));
  }
}
