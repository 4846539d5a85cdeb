package org.jopt.ir.ui.commands;

import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.JFaceTextUtil;
import org.eclipse.jface.text.rules.FastPartitioner;
import org.eclipse.jface.text.rules.RuleBasedPartitionScanner;
import org.eclipse.lsp4j.Range;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.custom.TextChangeListener;
import org.eclipse.swt.custom.TextChangedEvent;
import org.eclipse.swt.custom.TextChangingEvent;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleDocumentPartitioner;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.IHyperlink;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.console.TextConsolePage;
import org.eclipse.ui.part.IPageBookViewPage;
import org.jopt.ir.ui.editor.JirEditor;
import org.jopt.ir.ui.server.Protocol;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Ui;
import org.jspecify.annotations.Nullable;

/** The console that holds the latest run. A new run stops the one before. */
final class RunConsole extends TextConsole {
  private final Plain partitioner = new Plain();
  private final Action stop = Ui.action("Stop", "stop", this::stopRun);
  private @Nullable Runs running;

  private RunConsole() {
    super("jopt", Ui.ID + ".console", Ui.icon("jir"), true);
    partitioner.connect(getDocument());
    getDocument().setDocumentPartitioner(partitioner);
  }

  @Override
  protected IConsoleDocumentPartitioner getPartitioner() {
    return partitioner;
  }

  static RunConsole get() {
    IConsoleManager manager = ConsolePlugin.getDefault().getConsoleManager();
    for (IConsole console : manager.getConsoles()) {
      if (console instanceof RunConsole ours) {
        return ours;
      }
    }
    RunConsole console = new RunConsole();
    manager.addConsoles(new IConsole[] {console});
    return console;
  }

  @Override
  public IPageBookViewPage createPage(IConsoleView view) {
    return new TextConsolePage(this, view) {
      @Override
      protected void configureToolBar(IToolBarManager tools) {
        tools.appendToGroup(IConsoleConstants.LAUNCH_GROUP, stop);
        super.configureToolBar(tools);
      }

      @Override
      public void createControl(Composite parent) {
        super.createControl(parent);
        getViewer().setEditable(false);
        followEnd(getViewer().getTextWidget());
      }
    };
  }

  /** Keeps the last line in sight, unless the user has scrolled away from it. */
  private static void followEnd(StyledText widget) {
    // The first run may have printed before the view was made.
    widget.setTopIndex(widget.getLineCount() - 1);
    widget
        .getContent()
        .addTextChangeListener(
            new TextChangeListener() {
              private boolean wasAtEnd;

              @Override
              public void textChanging(TextChangingEvent event) {
                wasAtEnd = JFaceTextUtil.getPartialBottomIndex(widget) >= widget.getLineCount() - 2;
              }

              @Override
              public void textChanged(TextChangedEvent event) {
                if (wasAtEnd) {
                  widget.setTopIndex(widget.getLineCount() - 1);
                }
              }

              @Override
              public void textSet(TextChangedEvent event) {
                // The console was emptied.
              }
            });
  }

  private void stopRun() {
    if (running != null) {
      running.stop();
    }
  }

  void begin(String title, Runs run) {
    stopRun();
    running = run;
    stop.setEnabled(true);
    setName("jopt run " + title);
    getDocument().set("");
    activate();
  }

  void print(Runs run, String output) {
    if (run == running) {
      append(output);
    }
  }

  /** Ends a run with a last word, below what it printed. */
  void abort(Runs run, String why) {
    if (run == running) {
      running = null;
      stop.setEnabled(false);
      boolean isAtLineStart =
          Positions.at(getDocument(), getDocument().getLength()).getCharacter() == 0;
      append(isAtLineStart ? why : "\n" + why);
    }
  }

  private void append(String text) {
    try {
      getDocument().replace(getDocument().getLength(), 0, text);
    } catch (BadLocationException failure) {
      Ui.log("Cannot print to the console", failure);
    }
  }

  void end(Runs run, JirEditor editor, Protocol.Outcome outcome) {
    if (run != running) {
      return;
    }
    Range range = outcome.range();
    String place = range == null ? "" : editor.fileName() + ":" + (range.getStart().getLine() + 1);
    String problem =
        outcome.problem() == null
            ? ""
            : place + (range == null ? "" : ": ") + outcome.problem() + "\n";
    String summary =
        "[status %d after %,d instructions]\n".formatted(outcome.status(), outcome.instructions());
    String ending = problem + summary;
    abort(run, ending);
    if (range != null) {
      try {
        addHyperlink(
            new Link(editor, range), getDocument().getLength() - ending.length(), place.length());
      } catch (BadLocationException failure) {
        Ui.log("Cannot link to the problem", failure);
      }
    }
  }

  /** All of the text is output, in one style. */
  private static final class Plain extends FastPartitioner implements IConsoleDocumentPartitioner {
    Plain() {
      super(new RuleBasedPartitionScanner(), null);
    }

    @Override
    public boolean isReadOnly(int offset) {
      return true;
    }

    @Override
    public StyleRange[] getStyleRanges(int offset, int length) {
      return new StyleRange[0];
    }
  }

  private record Link(JirEditor editor, Range range) implements IHyperlink {
    @Override
    public void linkActivated() {
      editor.select(range);
      editor.activate();
    }

    @Override
    public void linkEntered() {
      // The console changes the pointer itself.
    }

    @Override
    public void linkExited() {
      // The console changes the pointer itself.
    }
  }
}
