package org.jopt.core.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jopt.core.ir.Function;
import org.jopt.core.ir.Symbols;

/** One run of a pass on its own copy of a function. */
public final class Rewrite {
  private final Symbols symbols;
  private final Scope scope;
  private final List<Remark> remarks = new ArrayList<>();
  private Function function;

  private final Function original;
  private final Map<Class<?>, Object> ofFile;

  /** The map is shared by all runs over one version of a file, on any thread. */
  public Rewrite(Function original, Symbols symbols, Scope scope, Map<Class<?>, Object> ofFile) {
    this.original = original;
    this.ofFile = ofFile;
    this.function = original.copy();
    this.symbols = symbols;
    this.scope = scope;
  }

  /** The function as the rest of the file knows it, which must not be changed. */
  public Function original() {
    return original;
  }

  /** An analysis of the whole file, made by the first function's run that needs it. */
  public <T> T ofFile(Class<T> kind, Supplier<T> make) {
    return kind.cast(ofFile.computeIfAbsent(kind, key -> make.get()));
  }

  /** The copy, which the pass changes in place. */
  public Function function() {
    return function;
  }

  /** Goes on with another copy, for a pass that tries things out first. */
  public void adopt(Function changed) {
    function = changed;
  }

  public Symbols symbols() {
    return symbols;
  }

  public Scope scope() {
    return scope;
  }

  public List<Remark> remarks() {
    return remarks;
  }
}
