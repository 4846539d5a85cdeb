package org.jopt.ir.ui.manual;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.CustomBlock;
import org.commonmark.node.Document;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.jopt.ir.ui.support.Markdown;

/** Sets a page for a narrow view, without its pictures. Each row of a table is an entry. */
final class Page extends Markdown {
  private static final int INDENT = 18;

  private final Predicate<String> canFollow;
  private final Map<String, Integer> anchors = new HashMap<>();
  private final List<Integer> indented = new ArrayList<>();

  private Page(Predicate<String> canFollow) {
    this.canFollow = canFollow;
  }

  /** Shows the page from the heading with this anchor, or else from its top. */
  static void show(String source, String anchor, Predicate<String> canFollow, StyledText widget) {
    Page page = new Page(canFollow);
    Parser.builder()
        .extensions(List.of(TablesExtension.create()))
        .build()
        .parse(source)
        .accept(page);
    page.fill(widget);
    for (int offset : page.indented) {
      widget.setLineIndent(widget.getLineAtOffset(offset), 1, INDENT);
      widget.setLineWrapIndent(widget.getLineAtOffset(offset), 1, INDENT);
    }
    widget.setTopIndex(widget.getLineAtOffset(page.anchors.getOrDefault(anchor, 0)));
    // That puts the line under the margin.
    widget.setTopPixel(widget.getTopPixel() - widget.getTopMargin());
  }

  private static List<Node> children(Node parent) {
    List<Node> children = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
      children.add(child);
    }
    return children;
  }

  private static String plain(Node node) {
    return TextContentRenderer.builder().build().render(node).replace("\"", "").strip();
  }

  @Override
  public void visit(Document document) {
    for (Node block : children(document)) {
      if (!(block instanceof HtmlBlock || block.getFirstChild() instanceof Image)) {
        block.accept(this);
        append("\n\n");
      }
    }
  }

  @Override
  public void visit(Heading heading) {
    String title = plain(heading);
    anchors.put(Manual.anchor(title), length());
    append(title).font =
        heading.getLevel() == 1 ? JFaceResources.getHeaderFont() : JFaceResources.getBannerFont();
  }

  @Override
  public void visit(ListItem item) {
    startLine();
    Node list = item.getParent();
    append(list instanceof OrderedList ? children(list).indexOf(item) + 1 + ". " : "• ");
    for (Node block : children(item)) {
      if (block instanceof Paragraph && block.getPrevious() == null) {
        visitChildren(block);
      } else {
        block.accept(this);
      }
    }
  }

  @Override
  public void visit(Link link) {
    if (canFollow.test(link.getDestination())) {
      super.visit(link);
    } else {
      visitChildren(link);
    }
  }

  @Override
  public void visit(CustomBlock block) {
    if (block instanceof TableBlock) {
      List<Node> titles = children(block.getFirstChild().getFirstChild());
      children(block).stream()
          .skip(1)
          .flatMap(body -> children(body).stream())
          .forEach(row -> entry(children(row), titles));
    }
  }

  private void entry(List<Node> cells, List<Node> titles) {
    startLine();
    styled(cells.get(0), SWT.BOLD);
    for (int column = 1; column < cells.size(); column++) {
      if (cells.get(column).getFirstChild() != null) {
        startLine();
        indented.add(length());
        if (cells.size() > 2) {
          styled(titles.get(column), SWT.ITALIC);
          append(": ");
        }
        visitChildren(cells.get(column));
      }
    }
  }
}
