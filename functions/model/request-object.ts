// How the fields of a request are read, at its top level and in any object nested in it.
import { z } from "zod";
import { isRecord } from "../basics/json.ts";
import { tidy } from "./fields.ts";
import { refuseMisspellings } from "./misspellings.ts";

/** What a serialiser that cannot leave a field out, such as Unity's, writes for one that was never set. */
const isBlank = (value: unknown): boolean => value === "" || value === 0 || value === "0";

/** A blank stands for nothing only in an optional field that cannot take it: `version: 0` is a version. */
const standsForNothing = (value: unknown, field: z.ZodType): boolean =>
  (value === null && !field.safeParse(null).success) ||
  (isBlank(value) && !field.safeParse(value).success && field.safeParse(undefined).success);

/** An object of these fields. It refuses a misspelt one, and takes one that stands for nothing as absent. */
export function requestObject<Shape extends Record<string, z.ZodType>>(shape: Shape, { checksSpelling = true } = {}) {
  return z.preprocess((sent) => {
    if (!isRecord(sent)) return tidy(sent);
    if (checksSpelling) refuseMisspellings(sent, shape);
    let given = sent;
    for (const name in sent) {
      const field = Object.hasOwn(shape, name) ? shape[name] : undefined;
      if (field && standsForNothing(sent[name], field)) given = { ...given, [name]: undefined };
    }
    return given;
  }, z.object(shape));
}
