import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { freePort } from "../../emulator/ports.ts";
import { percentile as percentileOfSorted } from "../../functions/basics/arithmetic.ts";

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const CLI = pathOf("../../functions/cli/main.ts");
export const percentile = (values, share) => percentileOfSorted(Float64Array.from(values).sort(), share * 100);
export const round = (value, digits = 0) => Number(value.toFixed(digits));

export function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

const scratchFolders = [];
process.on("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true });
});

export function scratch(name, text) {
  const folder = mkdtempSync(join(tmpdir(), "muster-bench-"));
  scratchFolders.push(folder);
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** A server in a process of its own, given its port in PORT. Its log is written, and thrown away. */
export async function startServer(args, env, stdio = ["ignore", "ignore", "inherit"]) {
  const port = await freePort();
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env, PORT: port },
    stdio,
  });
  process.on("exit", () => child.kill("SIGKILL"));
  const api = `http://127.0.0.1:${port}/api/v1`;
  for (let tries = 0; !(await fetch(`${api}/health`).catch(() => false)); tries++) {
    if (tries === 600) throw new Error("The server did not start");
    await sleep(100);
  }
  return { port, api, child, stop: () => child.kill("SIGKILL") && once(child, "exit") };
}

export const serve = (config, env) =>
  startServer([CLI, "serve", "--config", scratch("config.json", JSON.stringify(config))], env);

export const rawRequest = (line, token, body = "") =>
  `${line} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${token}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

/** Successful answers a second, from 64 bare sockets that each send their next request when the last is answered. */
export async function requestRate(port, seconds, nextRequest) {
  const started = performance.now();
  const counts = { succeeded: 0, refused: 0 };
  const lane = () => {
    const socket = connect(port, "127.0.0.1").setEncoding("latin1");
    let received = "";
    socket.on("data", (text) => {
      received += text;
      const bodyAt = received.indexOf("\r\n\r\n") + 4;
      if (bodyAt < 4 || received.length < bodyAt + Number(/content-length: (\d+)/i.exec(received)[1])) return;
      counts[received[9] === "2" ? "succeeded" : "refused"]++;
      received = "";
      if (performance.now() - started < seconds * 1000) socket.write(nextRequest());
      else socket.end();
    });
    socket.write(nextRequest());
    return once(socket, "close");
  };
  await Promise.all(Array.from({ length: 64 }, lane));
  if (counts.refused > 0) console.log(`(${counts.refused} requests were refused, and are not counted)`);
  return counts.succeeded / ((performance.now() - started) / 1000);
}
