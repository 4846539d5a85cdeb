package org.jopt.ir.ide.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jopt.core.source.Names;
import org.jopt.core.source.Suggestions;
import org.jopt.ir.ide.graph.Graph;
import org.jopt.ir.ide.graph.Layout;
import org.jopt.ir.ide.graph.Sketch;
import org.jopt.ir.ide.graph.Svg;
import org.jopt.ir.ide.view.DocumentView;
import org.jopt.ir.ide.view.FunctionView;
import org.jopt.ir.ide.view.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "graph", description = "Draw each function's control-flow graph as SVG.")
final class GraphCommand extends FileCommand {
  @Option(names = "-o", paramLabel = "OUT", description = "Write here, not to standard output.")
  private @Nullable Path output;

  @Option(names = "--function", paramLabel = "NAME", description = "Draw only this function.")
  private @Nullable String only;

  @Option(names = "--dominators", description = "Draw dominator trees.")
  private boolean dominators;

  GraphCommand(Console console) {
    super(console);
  }

  @Override
  int run(Input input) {
    checkOutput(input, output, "SVG");
    List<Svg.Titled> graphs = new ArrayList<>();
    for (FunctionView view : chosen(new DocumentView(input.document()).functions())) {
      try {
        Sketch sketch = Sketch.of(view, dominators ? Sketch.Kind.DOMINATORS : Sketch.Kind.CFG);
        graphs.add(new Svg.Titled(view.function().toString(), layOut(sketch)));
      } catch (Refusal tooLarge) {
        throw new Failure(tooLarge.reason() + "; choose another with --function");
      }
    }
    console.emit(Svg.of(graphs), output);
    return 0;
  }

  private List<FunctionView> chosen(List<FunctionView> all) {
    String wanted = only == null ? null : only.replaceFirst("^@", "");
    List<FunctionView> chosen =
        all.stream()
            .filter(view -> wanted == null || view.function().name().equals(wanted))
            .toList();
    if (chosen.isEmpty()) {
      String name = wanted == null ? "" : " " + Names.spell('@', wanted);
      throw new Failure(
          "there is no function"
              + name
              + " to draw"
              + Suggestions.didYouMean(
                  name.strip(), all.stream().map(view -> view.function().toString())));
    }
    return chosen;
  }

  private static Graph layOut(Sketch sketch) {
    return CompletableFuture.supplyAsync(
            () -> Layout.of(sketch),
            task -> new Thread(null, task, "jopt-layout", Layout.STACK_BYTES).start())
        .join();
  }
}
