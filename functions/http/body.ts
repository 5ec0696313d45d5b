import type { IncomingMessage } from "node:http";
import type { Clock } from "../basics/clock.ts";
import { MusterError } from "../basics/errors.ts";
import { decodeText, parseJson } from "../basics/json.ts";
import { LIMITS } from "../model/limits.ts";

const DEADLINE_MS = 10_000;

const tooSlow = (): MusterError =>
  new MusterError("request_timeout", `The body had not all arrived after ${DEADLINE_MS / 1000} s.`);
const tooLarge = (limit: number): MusterError => new MusterError("too_large", `The body is over ${limit / 1024} KiB.`);

function bytesOf(
  request: IncomingMessage & { rawBody?: Buffer },
  clock: Clock,
  limit: number,
): Promise<Buffer> | Buffer {
  const declaredLength = Number(request.headers["content-length"]);
  if (declaredLength > limit) throw tooLarge(limit);
  const encoding = request.headers["content-encoding"];
  if (encoding && encoding.toLowerCase() !== "identity")
    throw new MusterError("invalid_request", "Content-Encoding: Muster takes no compressed body. Send plain JSON.");
  // A framework may have read the body already.
  if (request.rawBody || request.readableEnded) return request.rawBody ?? Buffer.alloc(0);
  // A small body has usually come with its headers, and then needs no listeners and no deadline.
  if (declaredLength > 0 && request.readableLength === declaredLength) return request.read();
  return new Promise((resolve, reject) => {
    const cancelDeadline = clock.after(DEADLINE_MS, () => reject(tooSlow()));
    request.on("close", cancelDeadline);
    const chunks: Buffer[] = [];
    let length = 0;
    request.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length > limit) reject(tooLarge(limit));
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)));
    request.on("error", () => reject(new MusterError("invalid_request", "The body was cut short.")));
  });
}

/** The JSON body, whatever Content-Type it came with. No body is an empty object. */
export async function readJson(
  request: IncomingMessage,
  clock: Clock,
  limit: number = LIMITS.bodyBytes,
): Promise<unknown> {
  const bytes = await bytesOf(request, clock, limit);
  if (bytes.length > limit) throw tooLarge(limit);
  const text = decodeText(bytes, "The body");
  return text.trim() === "" ? {} : (parseJson(text, "The body") ?? {});
}
