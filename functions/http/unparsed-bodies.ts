// The Functions framework reads a request's body before any function sees it: up to 1 GB, inflated if it was compressed.
// It has no setting against that, but it leaves alone a body that has no Content-Type. Muster needs no Content-Type.

import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";

let isSubscribed = false;

/** From now on, this process's requests reach their function unread. Call it only in a process that serves `api`. */
export function leaveBodiesUnparsed(): void {
  if (isSubscribed) return;
  isSubscribed = true;
  // Node publishes this before it hands a request to the server's listener.
  subscribe("http.server.request.start", (message) => {
    delete (message as { request: IncomingMessage }).request.headers["content-type"];
  });
}
