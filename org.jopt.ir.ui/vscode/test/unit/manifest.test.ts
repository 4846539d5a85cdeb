import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { project, repository } from "../../build/paths";
import manifest from "../../package.json";

const page = (name: string) => readFileSync(join(repository, "docs", name), "utf8");
const commands = manifest.contributes.commands.map(({ command }) => command);

test("the extension has the version of the product", () => {
  const pom = readFileSync(join(project, "pom.xml"), "utf8");
  assert.equal(manifest.version, /<version>(.*?)</.exec(pom)?.[1]);
});

test("the manual names every command and setting", () => {
  const names = [...commands, ...Object.keys(manifest.contributes.configuration.properties)];
  assert.deepEqual(
    names.filter((name) => !page("vscode.md").includes(`\`${name}\``)),
    [],
  );
});
