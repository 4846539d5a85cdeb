/** The longest gap within a double click, by default, on Windows and macOS. */
const MILLISECONDS = 500;

/** A button that closes its editor leaves the second click of a double click to another button. */
export class DoubleClick {
  private pending = 0;

  get mayBeUnderWay(): boolean {
    return this.pending > 0;
  }

  /** After an action that fails, the button is still there. */
  async beginsWith(action: () => Promise<void>): Promise<void> {
    this.pending++;
    try {
      await action();
    } catch (failure) {
      this.pending--;
      throw failure;
    }
    setTimeout(() => this.pending--, MILLISECONDS);
  }
}
