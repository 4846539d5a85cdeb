import assert from "node:assert/strict";
import type { Scenarios } from "./scenario";
import { eventually } from "./tools";
import { expectCount, expectText } from "./screen";

export const editing: Scenarios = {
  "an error is underlined and explained, until it is mended": async (code) => {
    const editor = await code.open("typo.jir");
    await editor.root.locator(".squiggly-error").first().waitFor({ state: "attached" });
    await code.goTo(6, 10);
    await code.press("Control+k", "Control+i");
    await expectText(code.page.locator(".monaco-hover:visible"), /\^tset does not exist/);
    await code.press("Escape", "End", "Backspace", "Backspace", "Backspace");
    await code.page.keyboard.type("est ");
    await expectCount(editor.root.locator(".squiggly-error"), 0);
  },

  "lines have colours, register hints and a liveness hover": async (code) => {
    const editor = await code.open("sum.jir");
    await editor.shows(/%term = mul i64 %square, %weight\s*→ r\w+.*last use/);
    const colours = new Set<string>();
    for (const word of ["%more", "branch", "^step"]) {
      colours.add(
        await editor.word("branch", word).evaluate((span) => getComputedStyle(span).color),
      );
    }
    assert.equal(colours.size, 3);
    await editor.word("%term = mul", "mul").hover();
    await expectText(code.page.locator(".monaco-hover:visible"), /live.*%square.*%term/is);
    await code.screenshot("hover");
  },

  "the light bulb hoists, inserts phis and lowers": async (code) => {
    const editor = await code.open("actions.jir");
    await code.lightBulb(11, "Hoist %weight");
    await editor.shows(/%weight = add.*\n\s*jump \^test.*\n\^test:/);
    await code.lightBulb(9, "Insert phis in @main");
    await editor.shows(/\^test:.*\n.*= phi i64.*\n.*= phi i64/);
    await code.lightBulb(4, "Lower to x86-64");
    await code.editor("actions.s").shows(/pushq %rbp/);
    assert.match(code.files.read("actions.s"), /imulq/);
    await expectText(code.page.locator('[id="status.editor.mode"]'), /jopt x86-64/);
  },

  "the light bulb removes a tau, and one undo brings it back": async (code) => {
    const editor = await code.open("claim.jir");
    await code.lightBulb(9, "Remove tau %claim");
    await editor.lacks(/tau\.hastype/);
    await code.press("Control+z");
    await editor.shows(/%claim = tau\.hastype.*\n.*%present, %claim/);
  },

  "snippets, indentation, brackets and comments help with typing": async (code) => {
    const editor = await code.open("empty.jir");
    await code.page.keyboard.type("main");
    await code.press("Control+Space");
    await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "Program" }).click();
    await code.press("Escape");
    // VS Code indents and closes brackets only in lines that it has coloured.
    const typeUntilColoured = async (text: string, alike: RegExp, count: number) => {
      await code.page.keyboard.type(text);
      const words = editor.root.locator(".view-line span > span", { hasText: alike });
      await eventually(async () => {
        const colours = await words.evaluateAll((spans) =>
          spans.map((span) => getComputedStyle(span).color),
        );
        assert.deepEqual([colours.length, new Set(colours).size], [count, 1]);
      });
    };
    await typeUntilColoured("jump ^b \n^b", /\^(entry|b)/, 3);
    await typeUntilColoured(":\ncall @main", /^@main$/, 2);
    await code.page.keyboard.type("(");
    await code.press("Escape", "Control+/");
    await code.expectSaved("empty.jir", (text) =>
      assert.equal(
        text,
        "func @main() {\n^entry:\n  jump ^b \n^b:\n  // call @main()\n  return\n}",
      ),
    );
  },

  "definitions, renaming, completion and formatting come from the server": async (code) => {
    const editor = await code.open("sum.jir");
    await editor.shows(/→ r/);
    await code.goTo(13, 30);
    await code.press("F12");
    await code.expectCursor(11);
    await code.press("F2");
    await code.page.locator(".rename-box input:focus").fill("%w");
    await code.press("Enter");
    await editor.shows(/%w = add.*%square, %w(?!eight)/s);
    await code.goTo(11, 80);
    await code.page.keyboard.type("\nprint    %to");
    await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "%total" }).click();
    await editor.shows(/\n {2}print {4}%total/);
    await code.command("Format Document");
    await editor.shows(/%w = add.*\n {2}print %total/);
  },

  "a document that was never saved has hints, and runs": async (code) => {
    await code.command("File: New Untitled Text File");
    await code.editor("Untitled-1").root.waitFor();
    await code.command("Change Language Mode");
    await code.page.getByPlaceholder("Select Language Mode").waitFor();
    await code.choose("jopt IR");
    await expectText(code.page.locator('[id="status.editor.mode"]'), /jopt IR/);
    await code.page.keyboard.insertText(
      "func @main() {\n^a:\n%x = add i64 40, 2\nprint %x\nreturn",
    );
    await code.editor("Untitled-1").shows(/last use %x|→ r/);
    await code.titleButton("Run").click();
    await code.output.shows(/\n42\n\[Exited with status 0/);
  },

  "register state is toggled from the title, and chosen in the settings": async (code) => {
    const editor = await code.open("sum.jir");
    await editor.shows(/→ r/);
    await code.titleButton("Toggle Register State").click();
    await editor.lacks(/→|last use|exports/);
    await code.command("jopt: Toggle Register State");
    await editor.shows(/→ r.*last use/);
    try {
      code.files.configure({ "jopt.hints.lastUses": false });
      await eventually(async () =>
        assert.match((await editor.lines()).join(), /^(?!.*last use).*→ r/),
      );
    } finally {
      code.files.configure({});
    }
    await editor.shows(/last use/);
  },
};
