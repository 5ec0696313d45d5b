// A JavaScript number holds whole numbers exactly up to 2^53. Longer ones, such as Steam's ids, are kept as text.

const DIGITS = /^[-+]?\d+$/;

/** Whether this is the text of a whole number that `Number` might round. */
export const isLongNumber = (value: unknown): value is string =>
  typeof value === "string" && value.length >= 16 && DIGITS.test(value) && !Number.isSafeInteger(Number(value));

/** The digits of a number as JSON spells it, if it is a long one. Some languages write a whole number with ".0". */
export function longDigitsOf(source: string): string | undefined {
  const digits = source.replace(/\.0+$/, "");
  return isLongNumber(digits) ? digits : undefined;
}

const MAY_HOLD_ONE = /(?:^|[:,[])\s*-?\d{16}/;
const STRING_OR_LONG_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16}[\d.eE+-]*/g;

/** Valid JSON, with its long numbers in quotes. A reviver for `JSON.parse` would cost thirty times as much. */
export function withLongNumbersQuoted(json: string): string {
  if (!MAY_HOLD_ONE.test(json)) return json;
  return json.replace(STRING_OR_LONG_NUMBER, (token) => {
    const digits = token.startsWith('"') ? undefined : longDigitsOf(token);
    return digits ? `"${digits}"` : token;
  });
}

/** `value` with each `bigint` in it as JSON would have brought it: a number, or else its digits. It copies only what changes. */
export function withoutBigints(value: unknown, levelsLeft = 0): unknown {
  if (typeof value === "bigint") return longDigitsOf(String(value)) ?? Number(value);
  if (typeof value !== "object" || value === null || levelsLeft === 0) return value;
  let copy: object | undefined;
  for (const key in value) {
    const item: unknown = Reflect.get(value, key);
    const plain = withoutBigints(item, levelsLeft - 1);
    if (Object.is(plain, item)) continue;
    copy ??= Array.isArray(value) ? [...value] : { ...value };
    Reflect.set(copy, key, plain);
  }
  return copy ?? value;
}
