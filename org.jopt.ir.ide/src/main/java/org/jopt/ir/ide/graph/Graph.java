package org.jopt.ir.ide.graph;

import java.util.List;
import org.jopt.ir.ide.view.Span;
import org.jspecify.annotations.Nullable;

/** A graph that is ready to draw. As JSON it is the result of {@code jopt/graph}. */
public record Graph(
    double width,
    double height,
    Metrics metrics,
    List<Node> nodes,
    List<Edge> edges,
    List<Loop> loops) {
  static final Metrics METRICS = new Metrics(7.25, 16, 8);
  public static final Graph EMPTY = new Graph(0, 0, METRICS, List.of(), List.of(), List.of());

  /** The room that text was given, which fits a monospaced font of 12 pixels. */
  public record Metrics(double characterWidth, double lineHeight, double padding) {}

  /** A block. */
  public record Node(
      String label,
      Span range,
      List<String> lines,
      double x,
      double y,
      double width,
      double height,
      boolean reachable,
      int loopDepth,
      List<String> liveIn,
      List<String> liveOut,
      List<String> live) {}

  /** A polyline with an arrow at its end. */
  public record Edge(
      String from,
      String to,
      String kind,
      List<Point> points,
      @Nullable EdgeLabel label,
      List<String> live) {}

  /** Pixels from the top left. */
  public record Point(double x, double y) {}

  /** Text, by its top left corner. */
  public record EdgeLabel(String text, double x, double y) {}

  /** A natural loop, with the blocks of the loops inside it. */
  public record Loop(String header, int depth, List<String> blocks) {}
}
