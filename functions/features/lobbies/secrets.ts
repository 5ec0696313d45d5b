// What no client may read of a lobby: its password's hash, its bans and its list of messages. That document is named for
// the lobby's code, so creating it is what makes the code unique.
import { hash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import type { Core } from "../../runtime/core.ts";
import { chargeAsReads } from "../../runtime/metering.ts";
import { FORMAT } from "../../store/documents.ts";
import type { Changes, Doc, Write } from "../../store/store.ts";
import { PARTS } from "./lobby-document.ts";

/** Without 0, O, 1, I and L. */
const CODE_CHARACTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH = 6;
const CODE = new RegExp(`^[${CODE_CHARACTERS}]{${CODE_LENGTH}}$`);

export const secretsId = (code: string): string => `code_${code}`;

export const newCode = (core: Core): string =>
  [...hash("sha256", core.newId(), "buffer").subarray(0, CODE_LENGTH)]
    .map((byte) => CODE_CHARACTERS[byte % CODE_CHARACTERS.length])
    .join("");

/** A code as it is stored, however it was typed. Undefined if it cannot be one. */
export function codeFrom(typed: string): string | undefined {
  const code = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Pd}\p{Cf}]/gu, "");
  return CODE.test(code) ? code : undefined;
}

export const readSecrets = (core: Core, code: string): Promise<Doc | undefined> =>
  core.store.get(PARTS, secretsId(code));

export async function lobbyIdWithCode(core: Core, typed: string): Promise<string | undefined> {
  const code = codeFrom(typed);
  return code && ((await readSecrets(core, code))?.data.lobby_id as string | undefined);
}

export const secretsCreation = (code: string, lobbyId: string, password: string | undefined): Write => ({
  kind: "create",
  collection: PARTS,
  id: secretsId(code),
  fields: { format: FORMAT, lobby_id: lobbyId, password: password ?? null, bans: [], mail: [], mail_before: 0 },
});

export const secretsChange = (code: string, fields: Changes, ifRevision?: string): Write => ({
  kind: "update",
  collection: PARTS,
  id: secretsId(code),
  fields,
  ifRevision,
});

export const bansIn = (secrets: Doc | undefined): string[] => (secrets?.data.bans ?? []) as string[];

/** What the time that a hash takes is charged as. */
const READS_FOR_HASH = 50;

function stretched(password: string, salt: string): Promise<Buffer> {
  chargeAsReads(READS_FOR_HASH);
  return promisify<string, string, number, Buffer>(scrypt)(password.normalize("NFKC").trim(), salt, 32);
}

export async function hashOfPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  return `${salt} ${(await stretched(password, salt)).toString("base64url")}`;
}

export async function isPassword(password: string, stored: string): Promise<boolean> {
  const [salt = "", expected = ""] = stored.split(" ");
  return timingSafeEqual(await stretched(password, salt), Buffer.from(expected, "base64url"));
}
