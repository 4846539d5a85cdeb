package org.jopt.ir.ide.lsp;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jopt.ir.ide.cards.HintKind;

/** The user's choices. One that is missing, or of the wrong type, has its default. */
record Settings(Set<HintKind> hints, boolean lenses, long runSteps) {
  static final String SECTION = "jopt";

  private static final long DEFAULT_STEPS = 100_000_000;
  private static final Map<HintKind, String> HINT_KEYS =
      Map.of(
          HintKind.REGISTERS,
          "hints.registers",
          HintKind.SPILLS,
          "hints.spills",
          HintKind.LAST_USES,
          "hints.lastUses",
          HintKind.BLOCKS,
          "hints.blocks");

  static Settings read(JsonElement section) {
    Set<HintKind> hints = EnumSet.allOf(HintKind.class);
    hints.removeIf(kind -> isOff(section, requireNonNull(HINT_KEYS.get(kind))));
    long steps =
        Json.at(section, "run.steps") instanceof JsonPrimitive number && number.isNumber()
            ? (long) number.getAsDouble()
            : 0;
    return new Settings(hints, !isOff(section, "lenses"), steps > 0 ? steps : DEFAULT_STEPS);
  }

  private static boolean isOff(JsonElement section, String key) {
    return Json.at(section, key).equals(new JsonPrimitive(false));
  }
}
