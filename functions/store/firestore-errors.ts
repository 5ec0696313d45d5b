import { MusterError, messageOf } from "../basics/errors.ts";
import { Conflict, Refusal } from "./store.ts";

/** gRPC's. */
const CODES = { invalid: 3, notFound: 5, exists: 6, denied: 7, precondition: 9, aborted: 10 };
const CONFLICT_CODES: unknown[] = [CODES.notFound, CODES.exists, CODES.precondition, CODES.aborted];

/** What the store throws in place of the SDK's error. One that no retry will mend names what will. */
export function storeError(cause: unknown, isCommit = false): Error {
  const code = (cause as { code?: unknown } | undefined)?.code;
  const text = messageOf(cause);
  if (code === CODES.notFound && /database .* does not exist|^5 NOT_FOUND: *$/i.test(text)) {
    const fix = "Check the project's id, and create its database with `firebase deploy --only firestore`.";
    return new Refusal(`Firestore has no such database. ${fix}`, { cause });
  }
  if (isCommit && CONFLICT_CODES.includes(code)) return new Conflict(text);
  if (code === CODES.precondition && /\bindex\b/i.test(text)) {
    const fix = "Run `muster init` and `firebase deploy --only firestore`, and wait until every index is built.";
    return new Refusal(`Firestore lacks an index that Muster needs. ${fix}`, { cause });
  }
  if (code === CODES.denied) {
    const fix = "Grant its service account roles/datastore.user, and enable firestore.googleapis.com.";
    return new Refusal(`Muster is not allowed to use Firestore. ${fix}`, { cause });
  }
  if (/Could not load the default credentials/.test(text)) {
    const fix = "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS.";
    return new Refusal(`Muster has no credentials for Firestore. ${fix}`, { cause });
  }
  if (code === CODES.invalid) return new Refusal(text);
  return new MusterError("unavailable", "Firestore did not answer. It is safe to retry.", {}, { cause });
}
