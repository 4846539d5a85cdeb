package org.jopt.ir.ui.dialogs;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Asks what to import and where to put it. The result's name follows the source's. */
final class ImportPage extends WizardPage {
  private String source = "";
  private String result = "";

  ImportPage() {
    super("files", "Import as jopt IR", null);
    setDescription("Translate Bril (.bril, .json), LLVM IR (.ll) or JVM bytecode (.class, .jar).");
    setPageComplete(false);
  }

  void suggest(String path) {
    source = path;
  }

  Path source() {
    return Path.of(source).toAbsolutePath();
  }

  Path result() {
    return Path.of(result).toAbsolutePath();
  }

  @Override
  public void createControl(Composite parent) {
    Composite form = new Composite(parent, SWT.NONE);
    form.setLayout(new GridLayout(3, false));
    Text from = addField(form, "&Source:", SWT.OPEN, "*.bril;*.json;*.ll;*.class;*.jar");
    Text to = addField(form, "&Result:", SWT.SAVE, "*.jir");
    from.addModifyListener(
        event -> {
          source = from.getText();
          to.setText(source.isEmpty() ? "" : source.replaceFirst("\\.\\w+$", "") + ".jir");
        });
    to.addModifyListener(
        event -> {
          result = to.getText();
          String problem = problem();
          setErrorMessage(source.isEmpty() ? null : problem);
          setPageComplete(problem == null);
        });
    from.setText(source);
    setControl(form);
  }

  private @Nullable String problem() {
    if (!new File(source).isFile()) {
      return "The source is not a file.";
    }
    if (!result.endsWith(".jir")) {
      return "The result's name must end in .jir.";
    }
    File folder = new File(result).getAbsoluteFile().getParentFile();
    return folder != null && folder.isDirectory() ? null : "The result's folder does not exist.";
  }

  private Text addField(Composite form, String label, int dialogStyle, String filter) {
    new Label(form, SWT.NONE).setText(label);
    Text field = new Text(form, SWT.BORDER);
    GridDataFactory.fillDefaults().grab(true, false).hint(360, SWT.DEFAULT).applyTo(field);
    Button browse = new Button(form, SWT.PUSH);
    browse.setText("Browse...");
    browse.addListener(
        SWT.Selection,
        event -> {
          FileDialog dialog = new FileDialog(getShell(), dialogStyle);
          dialog.setFilterExtensions(new String[] {filter, "*"});
          dialog.setFilterPath(new File(field.getText()).getParent());
          Optional.ofNullable(dialog.open()).ifPresent(field::setText);
        });
    return field;
  }
}
