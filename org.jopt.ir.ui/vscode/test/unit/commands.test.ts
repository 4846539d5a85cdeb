import assert from "node:assert/strict";
import { test } from "node:test";
import type { OutputChannel } from "vscode";
import { DoubleClick } from "../../src/commands/doubleClick";
import { RunOutput } from "../../src/commands/runOutput";
import { withLineLinks } from "../../src/text";

function panel() {
  const shown = { text: "earlier" };
  const channel = {
    replace: (text: string) => (shown.text = text),
    append: (text: string) => (shown.text += text),
    show: () => undefined,
  };
  return { shown, channel: channel as unknown as OutputChannel };
}

test("a run takes the panel when it first writes, and its ending gets a line of its own", () => {
  const { shown, channel } = panel();
  const output = new RunOutput(channel, "Running");
  assert.equal(shown.text, "earlier");
  output.append("1\n2");
  output.append("3");
  output.end("Done");
  assert.equal(shown.text, "[Running]\n1\n23\n[Done]\n");
});

test("a run that another has replaced writes no more", () => {
  const { shown, channel } = panel();
  const output = new RunOutput(channel, "Running");
  output.mute();
  output.append("late\n");
  output.end("Cancelled");
  assert.equal(shown.text, "earlier");
});

test("a double click may last until half a second after its first action", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const click = new DoubleClick();
  const states = [click.mayBeUnderWay];
  await click.beginsWith(() => Promise.resolve(void states.push(click.mayBeUnderWay)));
  for (const milliseconds of [499, 1]) {
    context.mock.timers.tick(milliseconds);
    states.push(click.mayBeUnderWay);
  }
  assert.deepEqual(states, [false, true, true, false]);
  await assert.rejects(click.beginsWith(() => Promise.reject(new Error("refused"))));
  assert.ok(!click.mayBeUnderWay);
});

test("links to lines are redirected, but not the user's text that looks like one", () => {
  const link = "[line 3](untitled:Untitled-1#L3)";
  const texts = [
    `\`%"${link}"\``,
    `\`\` %"\`${link}" \`\``,
    "\\[x\\](untitled:Untitled-1#L3)",
    "\\`",
  ];
  for (const text of texts) {
    assert.equal(
      withLineLinks(`${text} on ${link}, \`%x\``, (line) => `to:${line}`),
      `${text} on [line 3](to:3), \`%x\``,
    );
  }
});
