package org.jopt.tests.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jopt.tests.support.WideFunction;

/** The editor on one function whose live sets are as large as the function is long. */
final class WideSection implements Section {
  private static final int VARIABLES = 3_000;
  private static final int BLOCKS = 6_000;
  private static final int MOST_HOVER_MILLIS = 1_000;
  private static final int SCREEN = 60;
  private static final String URI = "file:///wide.jir";

  @Override
  public List<Peer> peers() {
    return List.of();
  }

  @Override
  public Table run(Path folder) throws IOException {
    List<String> lines = WideFunction.text(VARIABLES, BLOCKS).lines().toList();
    int label = lines.indexOf("^body1000:");
    Table table = new Table("Request", "jopt", "Reach");
    try (Session session = new Session(EditorSection.JOPT, URI)) {
      session.open(lines);
      session.diagnostics();
      hover(table, session, "The first hover, on a variable", label + 1, 24);
      hover(table, session, "A hover on a variable", label + 1, 24);
      hover(table, session, "A hover on a label", label, 2);
      hover(table, session, "A hover on an instruction", label + 1, 7);
      long began = edit(session);
      session.ask("inlayHint", Map.of("range", Session.range(label, 0, label + SCREEN, 0)));
      table.row("A screen of hints", Table.millis(since(began)), "an answer: met");
      for (String method :
          List.of("focus", "graph", "registers", "assembly", "passes", "optimize")) {
        began = edit(session);
        JsonObject answer =
            session
                .request(
                    "jopt/" + method,
                    Map.of(
                        "textDocument", Map.of("uri", URI), "position", Session.position(label, 0)))
                .getAsJsonObject();
        String problem = answer.has("problem") ? "; " + answer.get("problem").getAsString() : "";
        table.row("`jopt/" + method + "`", Table.millis(since(began)) + problem, "an answer: met");
      }
    }
    table.note(
        ("%s variables are live across %s blocks, of which every third heads a loop. Each request is sent"
                + " once, with a keystroke that changes the function, and timed from that. One that fails ends the run.")
            .formatted(Table.count(VARIABLES), Table.count(BLOCKS)));
    return table;
  }

  private static void hover(Table table, Session session, String title, int line, int column)
      throws IOException {
    long began = edit(session);
    session.ask("hover", Map.of("position", Session.position(line, column)));
    double millis = since(began);
    table.row(title, Table.millis(millis), Table.reach("under 1 s", millis < MOST_HOVER_MILLIS));
  }

  /** Changes the offset of the first load, so that no earlier answer is of use. */
  private static long edit(Session session) throws IOException {
    int digit = session.line(2).length() - 2;
    return session.type(2, digit, 1, session.line(2).charAt(digit) == '0' ? "8" : "0");
  }

  private static double since(long began) {
    return (System.nanoTime() - began) / 1e6;
  }
}
