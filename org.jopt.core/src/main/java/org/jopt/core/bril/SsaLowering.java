package org.jopt.core.bril;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jopt.core.ir.Constant;
import org.jopt.core.ir.Label;
import org.jopt.core.ir.Opcode;
import org.jopt.core.ir.Operand;
import org.jopt.core.ir.Scalar;
import org.jopt.core.ir.Value;
import org.jopt.core.ir.Variable;

/**
 * Lowers Bril's two spellings of SSA. A {@code phi} always becomes a phi. A {@code get} becomes one
 * if every predecessor ends with the value in a variable that it {@code set}; otherwise its shadow
 * is an ordinary variable that is copied to and from.
 */
final class SsaLowering {
  private final FlowGraph graph;
  private final Variables variables;
  private final IntFunction<Label> labels;
  private final Problems problems;

  /** By block: the last set of each shadow, unless its source is assigned again after it. */
  private final List<Map<String, Syntax.Operation>> finalSets = new ArrayList<>();

  /** The shadows whose get becomes a phi, and whose sets therefore vanish. */
  private final Set<String> phiShadows = new HashSet<>();

  // What the instructions so far in the current block have assigned, and also read.
  private Set<Holder> assigned = new HashSet<>();
  private Set<Holder> touched = new HashSet<>();

  SsaLowering(FlowGraph graph, Variables variables, IntFunction<Label> labels, Problems problems) {
    this.graph = graph;
    this.variables = variables;
    this.labels = labels;
    this.problems = problems;
    graph.nodes().forEach(node -> finalSets.add(findFinalSets(node)));
    Set<String> got = new HashSet<>();
    graph.nodes().forEach(node -> findPhiShadows(node, got));
  }

  private static Map<String, Syntax.Operation> findFinalSets(FlowGraph.Node node) {
    Map<String, Syntax.Operation> found = new HashMap<>();
    Set<Holder> assignedLater = new HashSet<>();
    for (int i = node.operations().size() - 1; i >= 0; i--) {
      Syntax.Operation operation = node.operations().get(i);
      Holder written = Holder.writtenBy(operation);
      if (written != null
          && assignedLater.add(written)
          && operation.op() == Op.SET
          && !assignedLater.containsAll(Holder.readBy(operation))) {
        found.put(written.name(), operation);
      }
    }
    return found;
  }

  private void findPhiShadows(FlowGraph.Node node, Set<String> got) {
    Set<String> setHere = new HashSet<>();
    for (Syntax.Operation operation : node.operations()) {
      if (operation.op() == Op.SET) {
        setHere.add(operation.argument(0));
      } else if (operation.op() == Op.GET) {
        String shadow = operation.result().text();
        if (!got.add(shadow)) {
          phiShadows.remove(shadow);
        } else if (!setHere.contains(shadow) && isSetOnEveryEdge(node, shadow)) {
          phiShadows.add(shadow);
        }
      }
    }
  }

  private boolean isSetOnEveryEdge(FlowGraph.Node node, String shadow) {
    List<FlowGraph.Node> predecessors = graph.predecessors(node);
    return !predecessors.isEmpty()
        && predecessors.stream()
            .allMatch(
                from -> !graph.isReachable(from) || finalSets.get(from.id()).containsKey(shadow));
  }

  void startBlock() {
    assigned = new HashSet<>();
    touched = new HashSet<>();
  }

  /** Notes that the instruction, of any kind, now stands above the rest of its block. */
  void pass(Syntax.Operation operation) {
    // A phi reads on the edge, or else what is assigned above and so is touched already.
    if (operation.op() != Op.PHI) {
      touched.addAll(Holder.readBy(operation));
    }
    Holder written = Holder.writtenBy(operation);
    if (written != null) {
      assigned.add(written);
      touched.add(written);
    }
  }

  void set(Syntax.Operation set, BlockWriter out) {
    if (!phiShadows.contains(set.argument(0))) {
      for (BrilType type : variables.setTypes(set)) {
        out.copy(
            variables.shadow(set.arguments().get(0), type),
            variables.named(set.arguments().get(1), type));
      }
    }
  }

  void get(Syntax.Operation get, FlowGraph.Node node, BlockWriter out) {
    BrilType type = variables.resultType(get);
    String shadow = get.result().text();
    if (!phiShadows.contains(shadow)) {
      out.copy(variables.result(get), variables.shadow(get.result(), type));
      return;
    }
    Map<Integer, Value> values = new HashMap<>();
    for (FlowGraph.Node from : graph.predecessors(node)) {
      Syntax.Operation set = finalSets.get(from.id()).get(shadow);
      if (set != null) {
        values.put(from.id(), variables.passed(set, 0, type));
      }
    }
    merge(get, node, values, out);
  }

  void phi(Syntax.Operation phi, FlowGraph.Node node, BlockWriter out) {
    BrilType type = variables.resultType(phi);
    Set<Integer> unlisted =
        graph.predecessors(node).stream().map(FlowGraph.Node::id).collect(Collectors.toSet());
    Map<Integer, Value> onEdge = new HashMap<>();
    Map<Integer, Value> inBlock = new TreeMap<>();
    for (int i = 0; i < phi.labels().size(); i++) {
      FlowGraph.Node from = graph.find(phi.labels().get(i));
      if (from != null && unlisted.remove(from.id())) {
        Syntax.Name argument = phi.arguments().get(i);
        boolean changed = assigned.contains(Holder.of(argument));
        (changed ? inBlock : onEdge).put(from.id(), variables.passed(phi, i, type));
        if (changed) {
          problems.warning(
              argument.origin(),
              "Bril runs a phi where it stands, so this reads the " + argument + " assigned above");
        }
      }
    }
    if (graph.predecessors(node).isEmpty()) {
      out.copy(variables.result(phi), Constant.undef(type.lowered()));
    } else if (inBlock.isEmpty()) {
      merge(phi, node, onEdge, out);
    } else {
      select(phi, node, onEdge, inBlock, out);
    }
  }

  /** A phi stands at the top, so it assigns the destination only if nothing above can notice. */
  private void merge(
      Syntax.Operation operation,
      FlowGraph.Node node,
      Map<Integer, Value> values,
      BlockWriter out) {
    Variable result = variables.result(operation);
    Scalar type = (Scalar) result.type();
    boolean direct = !touched.contains(Holder.of(operation.result()));
    Variable merged = direct ? result : variables.temporary(operation.result(), "in", type);
    out.phi(merged, incoming(node, values, Constant.undef(type)));
    if (!direct) {
      out.copy(result, merged);
    }
  }

  /** Picks, by the edge that was taken, among values that only exist inside the block. */
  private void select(
      Syntax.Operation phi,
      FlowGraph.Node node,
      Map<Integer, Value> onEdge,
      Map<Integer, Value> inBlock,
      BlockWriter out) {
    Variable result = variables.result(phi);
    Scalar type = (Scalar) result.type();
    Variable chosen = variables.temporary(phi.result(), "in", type);
    out.phi(chosen, incoming(node, onEdge, Constant.undef(type)));
    int remaining = inBlock.size();
    for (Map.Entry<Integer, Value> edge : inBlock.entrySet()) {
      Variable taken = variables.temporary(phi.result(), "edge", Scalar.BOOL);
      out.phi(
          taken,
          incoming(node, Map.of(edge.getKey(), Constant.ofBool(true)), Constant.ofBool(false)));
      Variable next = --remaining == 0 ? result : variables.temporary(phi.result(), "in", type);
      out.assign(next, Opcode.SELECT, type, taken, edge.getValue(), chosen);
      chosen = next;
    }
  }

  private List<Operand.Incoming> incoming(
      FlowGraph.Node node, Map<Integer, Value> values, Value otherwise) {
    return graph.predecessors(node).stream()
        .map(
            from ->
                new Operand.Incoming(
                    labels.apply(from.id()), values.getOrDefault(from.id(), otherwise)))
        .toList();
  }
}
