import { createClient, type MusterClient } from "../../../client/index.ts";
import { type ConsoleRoutes, consoleRoutes } from "./console-routes.ts";
import { refusalIn } from "./errors.ts";

/** The SDK's methods, and the routes that only the console has. */
export type Api = MusterClient & ConsoleRoutes;

/** The API beside the console. A host may pass on only /console and /api/v1, so the whole prefix is always sent. */
function apiRoot(): URL {
  // This file is served at …/console/api/connect.js.
  const parent = new URL("../../", import.meta.url);
  if (parent.pathname.endsWith("/v1/")) return parent;
  return new URL(parent.pathname.endsWith("/api/") ? "v1/" : "api/v1/", parent);
}

/** Calls Muster with a key. `onUnauthenticated` hears of any call for which Muster did not accept that key. */
export function connect(key: string, onUnauthenticated?: (message: string) => void): Api {
  const watchedFetch: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    if (response.status === 401) {
      const { code, message } = await refusalIn(response.clone());
      if (code === "unauthenticated") onUnauthenticated?.(message);
    }
    return response;
  };
  const url = apiRoot();
  // No retries: a failure is shown at once, and the next refresh tries again.
  const client = createClient({ url, token: key, fetch: watchedFetch, retrySeconds: 0 });
  return { ...client, ...consoleRoutes(url, key, watchedFetch) };
}
