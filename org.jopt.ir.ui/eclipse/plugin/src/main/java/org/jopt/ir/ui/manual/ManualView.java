package org.jopt.ir.ui.manual;

import static java.util.Objects.requireNonNull;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.part.ViewPart;
import org.jopt.ir.ui.support.Colour;
import org.jopt.ir.ui.support.Markdown;
import org.jopt.ir.ui.support.Ui;
import org.jspecify.annotations.Nullable;

/** The manual, under a search field. The part property "page" turns to a page, as a link does. */
public final class ManualView extends ViewPart {
  public static final String ID = Ui.ID + ".manual";

  private static final String CONTENTS = "";
  private static final int MARGIN = 8;

  private final Manual manual = new Manual();
  private @Nullable Text query;
  private @Nullable StyledText text;
  private String page = CONTENTS;

  public ManualView() {}

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    query = new Text(parent, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
    query.setMessage("Search the manual");
    query.addModifyListener(event -> turnTo(CONTENTS, ""));
    GridDataFactory.fillDefaults().grab(true, false).applyTo(query);
    StyledText widget = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text = widget;
    GridDataFactory.fillDefaults().grab(true, true).applyTo(widget);
    Colour.keepOwn(widget);
    widget.setMargins(MARGIN, MARGIN, MARGIN, MARGIN);
    widget.setLineSpacing(2);
    widget.addListener(
        SWT.MouseUp,
        event -> {
          if (event.button == 1 && widget.getSelectionCount() == 0) {
            Markdown.linkAt(widget, event.x, event.y).ifPresent(this::follow);
          }
        });
    Colour.onChange(widget, () -> turnTo(page, ""));
    getViewSite()
        .getActionBars()
        .getToolBarManager()
        .add(Ui.action("Contents", "tree", this::showContents));
    turnTo(CONTENTS, "");
  }

  @Override
  public void setPartProperty(String key, String value) {
    if (!key.equals("page")) {
      super.setPartProperty(key, value);
    } else if (value.equals(CONTENTS)) {
      showContents();
    } else {
      follow(value);
    }
  }

  private void showContents() {
    requireNonNull(query).setText("");
    turnTo(CONTENTS, "");
    setFocus();
  }

  /** Some links lead to files of a checkout. */
  private boolean canFollow(String link) {
    return link.startsWith("#") || manual.page(link.split("#", 2)[0]).isPresent();
  }

  private void follow(String link) {
    String[] parts = link.split("#", 2);
    turnTo(parts[0].isEmpty() ? page : parts[0], parts.length > 1 ? parts[1] : "");
  }

  private void turnTo(String name, String anchor) {
    page = name;
    String words = requireNonNull(query).getText();
    String source =
        manual
            .page(name)
            .orElseGet(() -> words.isBlank() ? manual.contents() : manual.search(words));
    StyledText widget = requireNonNull(text);
    widget.setFont(JFaceResources.getDialogFont());
    widget.setForeground(Colour.TEXT.get());
    widget.setBackground(Colour.BACKGROUND.get());
    Page.show(source, anchor, this::canFollow, widget);
  }

  @Override
  public void setFocus() {
    requireNonNull(page.equals(CONTENTS) ? query : text).setFocus();
  }
}
