package org.jopt.core.x86.state;

import java.util.Arrays;
import org.jopt.core.x86.machine.Register;
import org.jopt.core.x86.machine.RegisterSet;

/** What is known of one pseudo-register over the whole function. */
public final class PseudoState {
  private static final int[] NO_READS = {};
  private static final double[] NO_SUMS = {0};

  private int active;
  private int refs;
  private boolean pushState;
  private double traffic;
  private int first = Integer.MAX_VALUE;
  private int last = -1;

  /** Falling, as the function is walked backward. */
  private int[] reads = NO_READS;

  /** For each number of those reads, the sum of their frequencies. */
  private double[] readsSoFar = NO_SUMS;

  private RegisterSet crossed = RegisterSet.NONE;

  /** The number of machine instructions over which it lives. */
  public int active() {
    return active;
  }

  /** The number of its uses. */
  public int refs() {
    return refs;
  }

  /** Whether it lives across a call. */
  public boolean pushState() {
    return pushState;
  }

  /** How often it is read and written in one call. */
  double traffic() {
    return traffic;
  }

  /** How often the loop reads it in one call. */
  public double readsIn(LoopState loop) {
    return readsSoFar[readsFrom(loop.firstPosition)] - readsSoFar[readsFrom(loop.endPosition)];
  }

  /** Whether it lives up to an instruction, other than a call, that needs this register. */
  public boolean crosses(Register register) {
    return crossed.contains(register);
  }

  /** The position where it is first live. */
  public int first() {
    return first;
  }

  /** The position where it is last live. */
  public int last() {
    return last;
  }

  /** The first position from this one on where it is read, or {@link Integer#MAX_VALUE}. */
  public int nextRead(int position) {
    int count = readsFrom(position);
    return count == 0 ? Integer.MAX_VALUE : reads[count - 1];
  }

  private int readsFrom(int position) {
    int low = 0;
    int high = refs;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (reads[middle] >= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void noteRead(int position, double frequency) {
    if (refs == reads.length) {
      reads = refs == 0 ? new int[2] : Arrays.copyOf(reads, 2 * refs);
      readsSoFar = refs == 0 ? new double[3] : Arrays.copyOf(readsSoFar, 2 * refs + 1);
    }
    reads[refs] = position;
    readsSoFar[refs + 1] = readsSoFar[refs] + frequency;
    refs++;
    traffic += frequency;
  }

  void noteWrite(double frequency) {
    traffic += frequency;
  }

  void noteCrossing(Register register) {
    crossed = crossed.with(register);
  }

  /** Adds a stretch of its life. Stretches come last first, and two may share an instruction. */
  void noteLife(int from, int to, boolean acrossCall) {
    active += Math.min(to, first - 1) - from + 1;
    first = from;
    last = Math.max(last, to);
    pushState |= acrossCall;
  }
}
