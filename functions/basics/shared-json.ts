// Every player of a large match or party reads the same long text, so it is parsed once.

const LONG_TEXT = 2000;
const MOST_CHARACTERS = 4_000_000;

const parsed = new Map<string, unknown>();
let characters = 0;

/** Whether `parseShared` would keep it. */
export const isLong = (text: string): boolean => text.length >= LONG_TEXT;

/** `JSON.parse`, where others may be given the same object. It must never be changed. */
export function parseShared<Value>(text: string): Value {
  if (!isLong(text)) return JSON.parse(text);
  if (!parsed.has(text)) {
    characters += text.length;
    if (characters > MOST_CHARACTERS) {
      parsed.clear();
      characters = text.length;
    }
    parsed.set(text, JSON.parse(text));
  }
  return parsed.get(text) as Value;
}
