import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, suite, test } from "node:test";
import { findJava, NoJava, releaseOf, withUtf8 } from "../../src/server/java";

test("the release is read from each way that Java writes it", () => {
  assert.equal(releaseOf('openjdk version "17.0.15" 2025-04-15'), 17);
  assert.equal(releaseOf('java version "1.8.0_402"'), 8);
  assert.equal(releaseOf('openjdk version "26-ea" 2026-03-17'), 26);
  assert.equal(
    releaseOf('Picked up JAVA_TOOL_OPTIONS: -Da=version "3"\r\nopenjdk version "21"'),
    21,
  );
  assert.equal(releaseOf("Unable to locate a Java Runtime."), undefined);
});

test("the locale becomes UTF-8 only where it is not, on Linux", () => {
  assert.equal(withUtf8({}, "linux").LC_ALL, "C.UTF-8");
  assert.equal(withUtf8({ LC_ALL: "C", LANG: "de_DE.UTF-8" }, "linux").LC_ALL, "C.UTF-8");
  assert.deepEqual(withUtf8({ LANG: "de_DE.utf8" }, "linux"), { LANG: "de_DE.utf8" });
  assert.deepEqual(withUtf8({}, "darwin"), {});
});

suite(
  "finding Java",
  { skip: process.platform === "win32" && "the stand-ins are shell scripts" },
  () => {
    const root = mkdtempSync(join(tmpdir(), "jopt java "));
    after(() => rmSync(root, { recursive: true }));
    function home(name: string, script: string): string {
      mkdirSync(join(root, name, "bin"), { recursive: true });
      writeFileSync(join(root, name, "bin/java"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
      return join(root, name);
    }
    const release = (version: string) => home(version, `echo 'openjdk version "${version}"' >&2`);
    const [old, good, newer] = [release("11.0.2"), release("17.0.1"), release("21")];
    const PATH = join(good, "bin");

    test("the setting comes first, then JAVA_HOME, then the path", async () => {
      assert.equal(await findJava(newer, { JAVA_HOME: good, PATH }), join(newer, "bin/java"));
      assert.equal(await findJava("", { JAVA_HOME: newer, PATH }), join(newer, "bin/java"));
      assert.equal(await findJava(" ", { PATH }), "java");
    });

    test("an old JAVA_HOME is passed over, but a wrong setting is not", async () => {
      assert.equal(await findJava("", { JAVA_HOME: old, PATH }), "java");
      await assert.rejects(findJava(old, { PATH }), /the setting \(.*\) has Java 11\. Install/);
      await assert.rejects(findJava(join(good, "bin/java"), { PATH }), /has no Java/);
      await assert.rejects(findJava(home("broken", "exit 1"), { PATH }), /does not start/);
    });

    test("with no Java, the message names all that was tried", async () => {
      await assert.rejects(findJava("", { PATH: root }), NoJava);
      await assert.rejects(
        findJava("", { JAVA_HOME: old, PATH: root }),
        /Java 17 or later, but JAVA_HOME \(.*\) has Java 11 and the path has no Java.*jopt\.java\.home/,
      );
    });
  },
);
