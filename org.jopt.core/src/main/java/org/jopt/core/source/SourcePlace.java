package org.jopt.core.source;

/**
 * Where in a front end's own source, such as a C file, something comes from. Numbers count from
 * one.
 *
 * @param column zero if it is not known
 */
public record SourcePlace(String file, int line, int column) {
  /** What ends a line that has this origin, in a function that has the other; perhaps nothing. */
  public static String suffix(Origin origin, Origin function) {
    SourcePlace place = origin.place();
    if (place == null) {
      return "";
    }
    boolean inSameFile = function.place() != null && function.place().file.equals(place.file);
    return " <" + (inSameFile ? "" : Names.quote(place.file, '"') + ":") + place.numbers() + ">";
  }

  private String numbers() {
    return line + (column == 0 ? "" : ":" + column);
  }

  @Override
  public String toString() {
    return file + ":" + numbers();
  }
}
