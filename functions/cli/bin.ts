#!/usr/bin/env node
// The installed `muster` command. It uses no recent syntax, so that an old Node gets a message and not a parse error.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);

// Node 20 is enough for `muster init`, whose project then brings a Node of its own.
if (major > 20 || (major === 20 && minor >= 12)) import("./main.ts");
else {
  console.error(`muster: this is Node ${process.versions.node}. Install Node 22.18 or later, from https://nodejs.org.`);
  process.exitCode = 1;
}
