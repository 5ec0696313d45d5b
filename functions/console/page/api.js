const TIMEOUT_MS = 15_000;

/** @typedef {(method: string, path: string, body?: unknown) => Promise<any>} Api */

/** The API beside this file. A host may pass on only /console and /api/v1, so the whole prefix is always sent. */
function apiRoot() {
  const parent = new URL("../", import.meta.url);
  if (parent.pathname.endsWith("/v1/")) return parent;
  return new URL(parent.pathname.endsWith("/api/") ? "v1/" : "api/v1/", parent);
}

/** A template tag that encodes each value, since an id may hold any character. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/**
 * Calls the API with a key. A refusal is thrown as an Error with its `code`.
 * @returns {Api}
 */
export function apiFor(key, onUnauthenticated) {
  const root = apiRoot();
  return async (method, route, body) => {
    const response = await fetch(new URL(route, root), {
      method,
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw Object.assign(new Error("Muster did not answer."), { code: "no_answer" });
    });
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer;
    const { code, message } = answer?.error ?? { message: `The answer (${response.status}) was not Muster's.` };
    if (code === "unauthenticated") onUnauthenticated?.(message);
    throw Object.assign(new Error(message), { code });
  };
}
