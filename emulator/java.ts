import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const JDK_FOLDERS = [
  "/usr/lib/jvm",
  "/Library/Java/JavaVirtualMachines",
  "/opt/homebrew/opt",
  "/usr/local/opt",
  join(homedir(), ".sdkman/candidates/java"),
  "C:\\Program Files\\Eclipse Adoptium",
  "C:\\Program Files\\Java",
];

function majorVersionOf(java: string): number {
  const { stderr } = spawnSync(java, ["-version"], { encoding: "utf8" });
  return Number(/version "(\d+)/.exec(stderr ?? "")?.[1] ?? 0);
}

/** The path of a Java of at least this version: JAVA_HOME's, the PATH's, or any that is installed in a usual place. */
export function findJava(leastVersion: number): string {
  const homes = JDK_FOLDERS.filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .flatMap((home) => [home, join(home, "Contents/Home")]);
  const bins = [
    ...(process.env.JAVA_HOME ? [join(process.env.JAVA_HOME, "bin")] : []),
    ...(process.env.PATH ?? "").split(process.platform === "win32" ? ";" : ":"),
    ...homes.map((home) => join(home, "bin")),
  ];
  const java = bins
    .map((bin) => join(bin, process.platform === "win32" ? "java.exe" : "java"))
    .find((path) => existsSync(path) && majorVersionOf(path) >= leastVersion);
  if (java) return java;
  throw new Error(
    `The Firebase emulators need Java ${leastVersion} or later, and none was found. Install it with one of:
  apt-get install openjdk-21-jre-headless    (Debian 13, Ubuntu 22.04 or later)
  brew install openjdk@21                    (macOS)
  winget install EclipseAdoptium.Temurin.21.JRE
or set JAVA_HOME to one that you have.`,
  );
}
