import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { project, repository, serverJar } from "../../build/paths";
import snippets from "../../language/jir.snippets.json";
import manifest from "../../package.json";
import { findJava } from "../../src/server/java";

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

test("each snippet is valid as it is inserted", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "jopt-snippets-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const files = Object.values(snippets).map(({ prefix, body }) => {
    const file = join(folder, `${prefix}.jir`);
    writeFileSync(
      file,
      [body]
        .flat()
        .join("\n")
        .replace(/\$\{\d:(\w+)\}|\$0/g, "$1"),
    );
    return file;
  });
  const java = await findJava("", process.env);
  assert.doesNotThrow(() => execFileSync(java, ["-jar", serverJar, "check", ...files]));
});
