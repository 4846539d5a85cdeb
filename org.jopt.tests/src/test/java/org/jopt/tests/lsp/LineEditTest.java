package org.jopt.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.DiffUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jopt.ir.ide.actions.LineEdit;
import org.junit.jupiter.api.Test;

class LineEditTest {
  private static final int BASE = 7;

  private static List<String> someLines(Random random) {
    return random.ints(random.nextInt(12), 0, 8).mapToObj(Integer::toString).toList();
  }

  @Test
  void editsGiveTheNewTextAndReplaceNoMoreThanAFullDiff() {
    Random random = new Random(5);
    for (int round = 0; round < 2_000; round++) {
      List<String> old = someLines(random);
      List<String> changed = someLines(random);
      List<LineEdit> edits = LineEdit.between(old, changed, BASE);
      List<String> text = new ArrayList<>(old);
      for (int i = edits.size() - 1; i >= 0; i--) {
        LineEdit edit = edits.get(i);
        List<String> replaced = text.subList(edit.firstLine() - BASE, edit.endLine() - BASE);
        replaced.clear();
        replaced.addAll(edit.lines());
      }
      assertThat(text).isEqualTo(changed);
      assertThat(edits.stream().mapToInt(edit -> edit.lines().size()).sum())
          .isEqualTo(
              DiffUtils.diff(old, changed).getDeltas().stream()
                  .mapToInt(delta -> delta.getTarget().size())
                  .sum());
    }
  }
}
