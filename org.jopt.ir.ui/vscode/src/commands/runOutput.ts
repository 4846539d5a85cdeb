import type * as vscode from "vscode";

/** What one run writes to the panel. Until it writes something, the last run's output stays. */
export class RunOutput {
  private isOpen = false;
  private isMuted = false;
  private endsLine = true;

  constructor(
    private readonly channel: vscode.OutputChannel,
    private readonly heading: string,
  ) {}

  open(): void {
    if (!this.isOpen && !this.isMuted) {
      this.isOpen = true;
      this.channel.replace(`[${this.heading}]\n`);
      this.channel.show(true);
    }
  }

  append(text: string): void {
    this.open();
    if (!this.isMuted && text !== "") {
      this.channel.append(text);
      this.endsLine = text.endsWith("\n");
    }
  }

  end(ending: string): void {
    this.append(`${this.endsLine ? "" : "\n"}[${ending}]\n`);
    this.mute();
  }

  /** For when another run takes the panel. */
  mute(): void {
    this.isMuted = true;
  }
}
