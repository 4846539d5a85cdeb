package org.jopt.tests.random;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jopt.core.ir.Opcode;
import org.jopt.core.transform.Remark;
import org.jopt.tests.support.Behaviour;

/** Counts what the programs held and what was done to them, to show that a run tested something. */
final class Tally {
  private static final Pattern PARTICULARS =
      Pattern.compile(
          "[%^@](?:\"[^\"]*\"|[\\w.]+)|-?\\b\\d[\\w.+-]*|(?<=is |always )(?:'.*'|true|false|-?inf|nan)");

  /** Telling rules apart takes a twentieth of the time, so a long run stops doing it. */
  private static final int PROGRAMS_WITH_RULES = 5_000;

  private final Map<String, Integer> counts = new ConcurrentHashMap<>();
  private final Set<Opcode> opcodes = ConcurrentHashMap.newKeySet();

  void addProgram(Subject subject, int runs, List<Behaviour> defined) {
    add("programs", 1);
    add("lines", subject.lines().size());
    add("runs", runs);
    add("runs that are defined", defined.size());
    add("runs that trap", (int) defined.stream().filter(run -> !run.failure().isEmpty()).count());
    subject
        .program()
        .functions()
        .forEach(function -> function.instructions().forEach(each -> opcodes.add(each.opcode())));
  }

  void addStep(Step step) {
    add("steps: " + step.family(), 1);
  }

  /** Counts the change for its pass, and for each rule that the message names. */
  void addRemark(Step step, Remark remark) {
    if (remark.kind() == Remark.Kind.DONE) {
      add("changes: " + step.family(), 1);
    }
    if (remark.kind() == Remark.Kind.DONE && count("programs") <= PROGRAMS_WITH_RULES) {
      String general = PARTICULARS.matcher(remark.message()).replaceAll("_");
      for (String rule : general.substring(general.indexOf(": ") + 1).split(";")) {
        add("rule of " + step.family() + ": " + rule.strip(), 1);
      }
    }
  }

  private void add(String key, int count) {
    counts.merge(key, count, Integer::sum);
  }

  int count(String key) {
    return counts.getOrDefault(key, 0);
  }

  Set<Opcode> opcodes() {
    return opcodes;
  }

  @Override
  public String toString() {
    return new TreeMap<>(counts)
        .entrySet().stream()
            .map(each -> "%9d %s%n".formatted(each.getValue(), each.getKey()))
            .collect(Collectors.joining());
  }
}
