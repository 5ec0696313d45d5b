import { isIPv6, SocketAddress } from "node:net";
import type { Origin } from "./local-request.ts";

/** One household has a whole IPv6 network, and can change the rest of its address at will. */
function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes(".")) return address;
  const [head = [], tail = []] = new SocketAddress({ address, family: "ipv6" }).address
    .split("::")
    .map((part) => part.split(":").filter(Boolean));
  return [...head, ...new Array<string>(8 - head.length - tail.length).fill("0"), ...tail].slice(0, 4).join(":");
}

/**
 * A caller's address, as the outermost of `hops` proxies saw it. Each proxy adds one to X-Forwarded-For, and any before
 * those are the caller's own invention.
 */
export function addressOf({ headers, socket }: Origin, hops = process.env.K_SERVICE ? 1 : 0): string {
  const forwarded = String(headers["x-forwarded-for"] ?? "")
    .split(/[\s,]+/)
    .filter(Boolean);
  const seen = [...forwarded, socket?.remoteAddress ?? ""];
  return networkOf(seen[Math.max(0, seen.length - 1 - hops)] as string);
}
