import type { Core } from "../../runtime/core.ts";

/** For simulated time, which cannot wait for the thread that would sign. Nothing may verify what this gives. */
export const unsignedJwt: Core["signJwt"] = async (header, claims) =>
  [header, claims, "unsigned"].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
