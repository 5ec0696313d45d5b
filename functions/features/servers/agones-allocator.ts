import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { parseJson } from "../../basics/json.ts";
import { validate } from "../../basics/validate.ts";
import type { BuiltInAllocator } from "../../model/allocator-settings.ts";
import type { Allocator } from "../../model/plugins.ts";

type AgonesSettings = Extract<BuiltInAllocator, { type: "agones" }>;

const allocationResponse = z.object({
  address: z.string().min(1),
  ports: z.array(z.object({ name: z.string().optional(), port: z.int() })).default([]),
});

/** `fetch` cannot present a client certificate, which Agones asks for by default. */
async function post({ url, cert, key, ca }: AgonesSettings, body: string, timeoutMs: number): Promise<IncomingMessage> {
  const target = `${url.replace(/\/(gameserverallocation\/?)?$/, "")}/gameserverallocation`;
  const { request } = await (target.startsWith("https:") ? import("node:https") : import("node:http"));
  const options = {
    method: "POST",
    headers: { "content-type": "application/json" },
    cert,
    key,
    ca,
    signal: AbortSignal.timeout(timeoutMs),
  };
  return new Promise((resolve, reject) => request(target, options, resolve).on("error", reject).end(body));
}

/** Agones has no release and no idempotency key, so a game server must shut itself down if nobody comes. */
export function agonesAllocator(settings: AgonesSettings, timeoutMs: number): Allocator {
  const { namespace, fleet, regionLabel, portName } = settings;
  return {
    async allocate({ match_id, mode, region }) {
      const matchLabels = {
        ...(fleet !== undefined && { "agones.dev/fleet": fleet }),
        ...(regionLabel !== undefined && region !== null && { [regionLabel]: region }),
        ...settings.matchLabels,
      };
      const annotations = {
        "muster/match-id": match_id,
        "muster/mode": mode,
        ...(region !== null && { "muster/region": region }),
      };
      const response = await post(
        settings,
        JSON.stringify({ namespace, gameServerSelectors: [{ matchLabels }], metadata: { annotations } }),
        timeoutMs,
      );
      const body = await text(response);
      if (response.statusCode !== 200) throw new Error(`Agones answered ${response.statusCode}: ${body.slice(0, 200)}`);
      const { address, ports } = validate(allocationResponse, parseJson(body, "Agones's answer"), "Agones's answer");
      const port = ports.find(({ name }) => portName === undefined || name === portName)?.port;
      if (port === undefined && portName !== undefined)
        throw new Error(`The allocated server has no port named ${portName}`);
      return { address: port === undefined ? address : `${address.includes(":") ? `[${address}]` : address}:${port}` };
    },
  };
}
