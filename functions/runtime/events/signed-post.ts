/** POSTs JSON signed the Standard Webhooks way, once for each secret so that they can be rotated. Only 2xx succeeds. */
export async function signedPost(
  url: string,
  secrets: string[],
  id: string,
  body: string,
  timeoutMs: number,
  otherHeaders: Record<string, string> = {},
): Promise<Response> {
  const { Webhook } = await import("standardwebhooks");
  // The receiver checks this against its own real clock.
  const sentAt = new Date();
  const headers = new Headers({
    ...otherHeaders,
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
  });
  if (secrets.length > 0)
    headers.set("webhook-signature", secrets.map((secret) => new Webhook(secret).sign(id, sentAt, body)).join(" "));
  return fetch(url, { method: "POST", headers, body, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) });
}
