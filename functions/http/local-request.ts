// Everyone knows the local tokens, so they work only for a request that began on this machine.
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";

/** The parts of a request that say where it came from. */
export type Origin = Pick<IncomingMessage, "headers" | "socket" | "httpVersion">;

const LOCAL_HOST = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;
const PROXY_HEADERS = [
  "forwarded",
  "via",
  "x-forwarded-for",
  "x-forwarded-proto",
  "x-real-ip",
  "cf-connecting-ip",
  "true-client-ip",
];

/** What shows a request to have come from elsewhere, if anything does. */
export function signOfProxy({ headers, httpVersion }: Origin): string | undefined {
  // As it comes, nginx adds no header and rewrites Host. But it speaks HTTP/1.0, which no game does.
  if (httpVersion === "1.0") return "use of HTTP/1.0";
  const isForeign = (name: string): boolean => headers[name] !== undefined && !LOCAL_HOST.test(String(headers[name]));
  // The Hosting emulator forwards requests too, and says so in X-Forwarded-Host alone.
  const header =
    ["host", "x-forwarded-host"].find(isForeign) ?? PROXY_HEADERS.find((name) => headers[name] !== undefined);
  return header && `${header} header`;
}

/** Whether a request came from a page of another machine. Any page that a developer visits can reach theirs. */
export const isFromForeignPage = ({ origin }: IncomingHttpHeaders): boolean =>
  origin !== undefined && !LOCAL_HOST.test(origin.replace(/^https?:\/\//, ""));
