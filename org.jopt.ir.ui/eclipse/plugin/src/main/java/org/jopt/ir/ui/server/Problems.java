package org.jopt.ir.ui.server;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.eclipse.core.filebuffers.FileBuffers;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.WorkspaceJob;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.jopt.ir.ui.support.Marks;
import org.jopt.ir.ui.support.Positions;
import org.jopt.ir.ui.support.Ui;
import org.jspecify.annotations.Nullable;

/**
 * Shows a document's diagnostics. Errors and warnings in the workspace are markers, for the
 * Problems view. Hints, and all that is outside the workspace, are annotations.
 */
public final class Problems {
  /** The type of annotation that has a light bulb. */
  public static final String HINT = Ui.ID + ".hint";

  private static final String MARKER = Ui.ID + ".problem";

  /** The annotation of text that could simply go. */
  public static final class Needless extends Annotation {
    private Needless(String type, String message) {
      super(type, false, message);
    }
  }

  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
  private final IDocument text;
  private final @Nullable IFile file;
  private final Marks marks;
  private boolean hasMarkers;

  Problems(IDocument text, @Nullable IFile file) {
    this.text = text;
    this.file = file;
    marks =
        new Marks(
            FileBuffers.getTextFileBufferManager().getTextFileBuffer(text).getAnnotationModel());
  }

  /** Calls back whenever the annotations have been replaced. Gives the way to stop that. */
  public Runnable watch(Runnable watcher) {
    watchers.add(watcher);
    return () -> watchers.remove(watcher);
  }

  void show(List<Diagnostic> diagnostics) {
    Map<Boolean, List<Diagnostic>> isMarker =
        diagnostics.stream()
            .collect(Collectors.partitioningBy(each -> file != null && !isHint(each)));
    marks.show(requireNonNull(isMarker.get(false)), Problems::annotation, this::region);
    watchers.forEach(Runnable::run);
    List<Map<String, Object>> markers =
        requireNonNull(isMarker.get(true)).stream().map(this::attributes).toList();
    if (file != null && (hasMarkers || !markers.isEmpty())) {
      hasMarkers = !markers.isEmpty();
      replaceMarkers(file, markers);
    }
  }

  private static Annotation annotation(Diagnostic diagnostic) {
    String message = diagnostic.getMessage().getLeft();
    List<DiagnosticTag> tags = diagnostic.getTags();
    return tags != null && tags.contains(DiagnosticTag.Unnecessary)
        ? new Needless(type(diagnostic), message)
        : new Annotation(type(diagnostic), false, message);
  }

  private static boolean isHint(Diagnostic diagnostic) {
    return diagnostic.getSeverity().compareTo(DiagnosticSeverity.Warning) > 0;
  }

  private static String type(Diagnostic diagnostic) {
    return switch (diagnostic.getSeverity()) {
      case Error -> "org.eclipse.ui.workbench.texteditor.error";
      case Warning -> "org.eclipse.ui.workbench.texteditor.warning";
      default -> HINT;
    };
  }

  /** An empty range, as where a line ends too soon, would have no squiggle. */
  private IRegion region(Diagnostic diagnostic) {
    IRegion region = Positions.region(text, diagnostic.getRange());
    boolean widen = region.getLength() == 0 && diagnostic.getRange().getStart().getCharacter() > 0;
    return widen ? new Region(Math.max(0, region.getOffset() - 1), 1) : region;
  }

  private Map<String, Object> attributes(Diagnostic diagnostic) {
    IRegion region = region(diagnostic);
    boolean isError = diagnostic.getSeverity() == DiagnosticSeverity.Error;
    String message = diagnostic.getMessage().getLeft();
    return Map.of(
        // A marker refuses a value of more than 64 kB.
        IMarker.MESSAGE,
        message.substring(0, Math.min(message.length(), 10_000)),
        IMarker.SEVERITY,
        isError ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING,
        IMarker.LINE_NUMBER,
        diagnostic.getRange().getStart().getLine() + 1,
        IMarker.CHAR_START,
        region.getOffset(),
        IMarker.CHAR_END,
        region.getOffset() + region.getLength());
  }

  private static void replaceMarkers(IFile file, List<Map<String, Object>> markers) {
    Job job =
        new WorkspaceJob("Updating jopt's problems") {
          @Override
          public IStatus runInWorkspace(IProgressMonitor monitor) throws CoreException {
            if (file.isAccessible()) {
              file.deleteMarkers(MARKER, false, IResource.DEPTH_ZERO);
              for (Map<String, Object> attributes : markers) {
                file.createMarker(MARKER, attributes);
              }
            }
            return Status.OK_STATUS;
          }
        };
    // Jobs with one rule run in the order that they were scheduled.
    job.setRule(file);
    job.setSystem(true);
    job.schedule();
  }
}
