package org.jopt.core.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jopt.core.source.Origin;
import org.jspecify.annotations.Nullable;

/** What one run of a pass has to say. If nobody listens, no message is put together. */
public final class Remarks {
  private final boolean areWanted;
  private final List<Remark> made = new ArrayList<>();

  public Remarks(boolean areWanted) {
    this.areWanted = areWanted;
  }

  public boolean areWanted() {
    return areWanted;
  }

  public void done(Origin origin, Supplier<String> message) {
    add(Remark.Kind.DONE, origin, message, null);
  }

  public void blocked(Origin origin, Supplier<String> message, @Nullable Origin blame) {
    add(Remark.Kind.BLOCKED, origin, message, blame);
  }

  public void add(
      Remark.Kind kind, Origin origin, Supplier<String> message, @Nullable Origin blame) {
    if (areWanted) {
      made.add(new Remark(kind, origin, message.get(), blame));
    }
  }

  public void add(Remark remark) {
    if (areWanted) {
      made.add(remark);
    }
  }

  public List<Remark> all() {
    return List.copyOf(made);
  }
}
