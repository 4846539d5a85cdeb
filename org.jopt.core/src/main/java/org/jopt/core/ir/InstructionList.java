package org.jopt.core.ir;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;

/** A block's instructions. Each change is told to the function, which numbers what comes in. */
final class InstructionList extends AbstractList<Instruction> implements RandomAccess {
  private static final Instruction[] EMPTY = {};

  private final Function function;
  private Instruction[] items = EMPTY;
  private int size;

  InstructionList(Function function) {
    this.function = function;
  }

  /** For a copy of the function, which knows these instructions already. */
  void share(InstructionList original) {
    items = Arrays.copyOf(original.items, original.size);
    size = original.size;
  }

  /** Gives the position after the last. */
  int copyInto(Instruction[] all, int position) {
    System.arraycopy(items, 0, all, position, size);
    return position + size;
  }

  List<Label> targets() {
    return size == 0 ? List.of() : items[size - 1].targets();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Instruction get(int index) {
    return items[Objects.checkIndex(index, size)];
  }

  @Override
  public Instruction set(int index, Instruction instruction) {
    Instruction old = get(index);
    if (old != instruction) {
      items[index] = function.numbered(instruction);
      function.noteEdit(index == size - 1 && !old.targets().equals(instruction.targets()));
    }
    return old;
  }

  @Override
  public void replaceAll(UnaryOperator<Instruction> replace) {
    for (int i = 0; i < size; i++) {
      set(i, replace.apply(items[i]));
    }
  }

  @Override
  public void add(int index, Instruction instruction) {
    splice(index, index, instruction);
  }

  @Override
  public boolean addAll(Collection<? extends Instruction> added) {
    return addAll(size, added);
  }

  @Override
  public boolean addAll(int index, Collection<? extends Instruction> added) {
    splice(index, index, added.toArray(EMPTY));
    return !added.isEmpty();
  }

  @Override
  public Instruction remove(int index) {
    Instruction old = get(index);
    splice(index, index + 1);
    return old;
  }

  @Override
  protected void removeRange(int from, int to) {
    splice(from, to);
  }

  /** Puts these in the place of a range, in one edit. */
  void splice(int from, int to, Instruction... added) {
    Objects.checkFromToIndex(from, to, size);
    if (Arrays.equals(items, from, to, added, 0, added.length)) {
      return;
    }
    List<Label> targetsBefore = targets();
    int newSize = size - (to - from) + added.length;
    if (newSize > items.length) {
      items = Arrays.copyOf(items, Math.max(newSize, size + size / 2 + 2));
    }
    System.arraycopy(items, to, items, from + added.length, size - to);
    for (int i = 0; i < added.length; i++) {
      items[from + i] = function.numbered(added[i]);
    }
    size = newSize;
    modCount++;
    function.noteEdit(targetsBefore != targets() && !targetsBefore.equals(targets()));
  }

  @Override
  public Iterator<Instruction> iterator() {
    // AbstractList's own costs several calls that Java's quick compiler does not inline.
    return new Iterator<>() {
      private int next;
      private int expected = modCount;

      @Override
      public boolean hasNext() {
        return next != size;
      }

      @Override
      public Instruction next() {
        if (modCount != expected) {
          throw new ConcurrentModificationException();
        }
        return get(next++);
      }

      @Override
      public void remove() {
        InstructionList.this.remove(--next);
        expected = modCount;
      }
    };
  }
}
