import { isRecord } from "../basics/json.ts";

/** A studio's code may answer `{ ok, value }` or `{ ok: false, message }`, in place of returning or throwing. */
export function unwrapped(answer: unknown): unknown {
  if (!isRecord(answer)) return answer;
  if (answer.ok !== false) return answer.ok === true && "value" in answer ? answer.value : answer;
  const cause = answer.message ?? answer.error;
  if (cause instanceof Error) throw cause;
  if (cause && typeof cause === "string") throw new Error(cause);
  const code = answer.code ?? answer.status;
  throw new Error(`It answered ok: false${code === undefined ? "" : `, with the code ${code}`}`);
}
