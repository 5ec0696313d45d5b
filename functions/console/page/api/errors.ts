import type { ClientErrorCode, MusterClientError } from "../../../client/index.ts";

/** An error of the SDK's, or one of the same shape from a console route. */
type Failure = Error & Partial<Pick<MusterClientError, "code" | "status">>;

export const failure = (code: ClientErrorCode, status?: number, message = ""): Failure =>
  Object.assign(new Error(message), { code, status });

/** The error that an unsuccessful answer holds. */
export async function refusalIn(response: Response): Promise<Failure> {
  const body: { error?: Failure } | undefined = await response.json().catch(() => undefined);
  return failure(body?.error?.code ?? "invalid_response", response.status, body?.error?.message);
}

export const hasCode = (error: unknown, ...codes: ClientErrorCode[]): boolean =>
  codes.some((code) => code === (error as Failure).code);

/** What to tell the admin. The SDK's own words for these two name addresses, and are too long for the header. */
export function messageOf(error: unknown): string {
  const { code, status, message } = error as Failure;
  if (code === "network") return "Muster did not answer.";
  if (code === "invalid_response") return `The answer (${status}) was not Muster's.`;
  return message;
}
