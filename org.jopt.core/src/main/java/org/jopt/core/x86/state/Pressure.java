package org.jopt.core.x86.state;

import java.util.Arrays;
import org.jopt.core.source.Origin;
import org.jopt.core.x86.machine.Bank;

/** For each bank, the most values that need a register at once in some code, and where. */
public final class Pressure {
  private final int[] peaks = new int[Bank.ALL.size()];
  private final int[] acrossCalls = new int[peaks.length];
  private final Origin[] places = new Origin[peaks.length];

  Pressure(Origin fallback) {
    Arrays.fill(places, fallback);
  }

  public int peak(Bank bank) {
    return peaks[bank.ordinal()];
  }

  public Origin placeOfPeak(Bank bank) {
    return places[bank.ordinal()];
  }

  /** The most values that are live across any one call. */
  public int acrossCalls(Bank bank) {
    return acrossCalls[bank.ordinal()];
  }

  /** The counts are by bank. */
  void note(int[] counts, Origin place) {
    for (int bank = 0; bank < peaks.length; bank++) {
      note(bank, counts[bank], place);
    }
  }

  private void note(int bank, int count, Origin place) {
    if (count > peaks[bank]) {
      peaks[bank] = count;
      places[bank] = place;
    }
  }

  void noteAcrossCall(int[] counts) {
    for (int bank = 0; bank < peaks.length; bank++) {
      acrossCalls[bank] = Math.max(acrossCalls[bank], counts[bank]);
    }
  }

  void include(Pressure part) {
    for (int bank = 0; bank < peaks.length; bank++) {
      note(bank, part.peaks[bank], part.places[bank]);
    }
    noteAcrossCall(part.acrossCalls);
  }
}
