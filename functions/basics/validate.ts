import type { z } from "zod";
import { MusterError, quote } from "./errors.ts";

type Issue = z.core.$ZodIssue;

function describe(issue: Issue, path: PropertyKey[]): string {
  const at = [...path, ...issue.path];
  if (issue.code === "invalid_union") {
    // The branch that got past its type check is the one that the caller meant.
    const meant = issue.errors.filter(([first]) => first && (first.path.length > 0 || first.code !== "invalid_type"));
    const isUnclear = meant.length > 1 && meant.every((each) => each.some(({ code }) => code === "unrecognized_keys"));
    if (meant[0]?.[0] && !isUnclear) return describe(meant[0][0], at);
  }
  const field = at.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const name = field.replace(/^\./, "");
  if (issue.code === "unrecognized_keys") {
    return `unknown setting ${issue.keys.map((key) => quote(name ? `${name}.${key}` : key)).join(", ")}; check the spelling`;
  }
  const problem = issue.message.replace(/^Invalid input: /, "").replace(/, received undefined$/, ", but it is missing");
  return name ? `${name}: ${problem}` : problem;
}

/** Parses `value`, or throws `invalid_request` naming the field. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, subject?: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const problems = issues.slice(0, 3).map((issue) => describe(issue, []));
  throw new MusterError("invalid_request", `${subject ? `${subject}: ` : ""}${problems.join("; ")}.`);
}
