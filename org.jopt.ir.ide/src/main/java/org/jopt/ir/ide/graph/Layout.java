package org.jopt.ir.ide.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.jopt.core.support.Cancellation;

/** Places a sketch with ELK's layered algorithm, the entry at the top. */
public final class Layout {
  /** ELK recurses along chains of blocks, so a thread that lays out needs this much stack. */
  public static final long STACK_BYTES = 256L << 20;

  private final Sketch sketch;
  private final ElkNode root = ElkGraphUtil.createGraph();

  private Layout(Sketch sketch) {
    this.sketch = sketch;
  }

  /** An interrupt cancels it. */
  public static Graph of(Sketch sketch) {
    return new Layout(sketch).run();
  }

  private Graph run() {
    root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
    root.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
    root.setProperty(CoreOptions.SEPARATE_CONNECTED_COMPONENTS, false);
    root.setProperty(CoreOptions.SPACING_NODE_NODE, 28.0);
    root.setProperty(CoreOptions.SPACING_EDGE_LABEL, 4.0);
    root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 22.0);
    root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
    root.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
    List<ElkNode> boxes = sketch.nodes().stream().map(this::box).toList();
    List<ElkEdge> wires = sketch.edges().stream().map(edge -> wire(edge, boxes)).toList();
    new RecursiveGraphLayoutEngine()
        .layout(
            root,
            new NullElkProgressMonitor() {
              @Override
              public boolean isCanceled() {
                Cancellation.check();
                return false;
              }
            });
    return new Graph(
        root.getWidth(),
        root.getHeight(),
        Graph.METRICS,
        IntStream.range(0, boxes.size())
            .mapToObj(i -> placed(sketch.nodes().get(i), boxes.get(i)))
            .toList(),
        IntStream.range(0, wires.size())
            .mapToObj(i -> routed(sketch.edges().get(i), wires.get(i)))
            .toList(),
        sketch.loops());
  }

  private ElkNode box(Sketch.Node node) {
    ElkNode box = ElkGraphUtil.createNode(root);
    double margins = 2 * Graph.METRICS.padding();
    double text =
        Stream.concat(Stream.of(node.label()), node.lines().stream())
            .mapToDouble(Layout::width)
            .max()
            .orElse(0);
    box.setDimensions(
        text + margins, (node.lines().size() + 1) * Graph.METRICS.lineHeight() + margins);
    return box;
  }

  /** In a monospaced font, East Asian letters and emoji take two cells. */
  private static double width(String text) {
    return Math.ceil(
        text.codePoints().map(c -> c >= 0x2E80 ? 2 : 1).sum() * Graph.METRICS.characterWidth());
  }

  private static ElkEdge wire(Sketch.Edge edge, List<ElkNode> boxes) {
    ElkEdge wire =
        ElkGraphUtil.createSimpleEdge(
            boxes.get(edge.upward() ? edge.to() : edge.from()),
            boxes.get(edge.upward() ? edge.from() : edge.to()));
    if (!edge.label().isEmpty()) {
      ElkGraphUtil.createLabel(edge.label(), wire)
          .setDimensions(width(edge.label()), Graph.METRICS.lineHeight());
    }
    return wire;
  }

  private static Graph.Node placed(Sketch.Node node, ElkNode box) {
    return new Graph.Node(
        node.label(),
        node.range(),
        node.lines(),
        box.getX(),
        box.getY(),
        box.getWidth(),
        box.getHeight(),
        node.reachable(),
        node.loopDepth(),
        node.liveIn(),
        node.liveOut(),
        node.live());
  }

  private Graph.Edge routed(Sketch.Edge edge, ElkEdge wire) {
    List<Graph.Point> points = new ArrayList<>();
    ElkUtil.createVectorChain(wire.getSections().get(0))
        .forEach(point -> points.add(new Graph.Point(point.x, point.y)));
    if (edge.upward()) {
      Collections.reverse(points);
    }
    Graph.EdgeLabel label =
        wire.getLabels().stream()
            .map(placed -> new Graph.EdgeLabel(edge.label(), placed.getX(), placed.getY()))
            .findFirst()
            .orElse(null);
    return new Graph.Edge(
        sketch.nodes().get(edge.from()).label(),
        sketch.nodes().get(edge.to()).label(),
        edge.kind(),
        points,
        label,
        edge.live());
  }
}
