import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const OLDEST = 17;
const PATIENCE_MILLISECONDS = 60_000;

/** Says what was tried and what to do. */
export class NoJava extends Error {}

/** The feature release in the output of `java -version`, where Java 8 calls itself 1.8. */
export function releaseOf(output: string): number | undefined {
  const digits = /^\S+ version "(?:1\.)?(\d+)/m.exec(output)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

async function faultOf(java: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  try {
    const options = { env, cwd: homedir(), timeout: PATIENCE_MILLISECONDS };
    const release = releaseOf((await promisify(execFile)(java, ["-version"], options)).stderr);
    if (release === undefined) {
      return "has a java that does not give its version";
    }
    return release < OLDEST ? `has Java ${release}` : undefined;
  } catch (failure) {
    const missing = /^(ENOENT|ENOTDIR)$/.test(String((failure as NodeJS.ErrnoException).code));
    return missing ? "has no Java" : "has a Java that does not start";
  }
}

/** A home that the user chose for jopt is never passed over; JAVA_HOME often serves older projects. */
export async function findJava(chosenHome: string, env: NodeJS.ProcessEnv): Promise<string> {
  const inHome = (source: string, home: string) => ({
    source: `${source} (${home})`,
    java: join(home.replace(/^~(?=$|[\\/])/, homedir()), "bin", "java"),
  });
  const candidates = chosenHome.trim()
    ? [inHome("the setting", chosenHome.trim())]
    : [
        ...(env.JAVA_HOME ? [inHome("JAVA_HOME", env.JAVA_HOME)] : []),
        { source: "the path", java: "java" },
      ];
  const faults = [];
  for (const { source, java } of candidates) {
    const fault = await faultOf(java, env);
    if (fault === undefined) {
      return java;
    }
    faults.push(`${source} ${fault}`);
  }
  throw new NoJava(
    `jopt needs Java ${OLDEST} or later, but ${faults.join(" and ")}. ` +
      "Install it, or set jopt.java.home to the folder that holds its bin/java.",
  );
}

/** On Linux, Java 17 reads file names in the locale's encoding, and garbles them in ASCII. */
export function withUtf8(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): NodeJS.ProcessEnv {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || "";
  return platform !== "linux" || /utf-?8/i.test(locale) ? env : { ...env, LC_ALL: "C.UTF-8" };
}
