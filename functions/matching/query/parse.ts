import { MusterError } from "../../basics/errors.ts";
import { numberOf } from "../../basics/json.ts";
import { isLongNumber } from "../../basics/whole-numbers.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Term } from "./terms.ts";

const SPACE = /\s*/y;
const STAR = /\*(?=\s|$)/y;
const KEY = /[^\s:"“”()|<>=*+-][^\s:"“”()|<>=*]*/y;
const COMPARISONS = [">=", "<=", ">", "<"] as const;
const QUOTED = /"(?:[^"\\]|\\.)*"/sy;
const BARE = /[^\s"“”()|<>=^~*][^\s"“”()|<>^~*]*/y;
const OPEN = /\(\s*/y;
const OR = /\s*\|\s*/y;
const CLOSE = /\s*\)/y;
const TERM_END = /\s+|$/y;
const PATTERN = /^\/.*\/$/;
const NO_VALUES: Term["values"] = [];

class Reader {
  readonly text: string;
  readonly refusesPatterns: boolean;
  at = 0;

  constructor(text: string, refusesPatterns: boolean) {
    this.text = text;
    this.refusesPatterns = refusesPatterns;
  }

  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  eat(literal: string): boolean {
    if (!this.text.startsWith(literal, this.at)) return false;
    this.at += literal.length;
    return true;
  }

  take(pattern: RegExp): string | undefined {
    const start = this.at;
    return this.skip(pattern) ? this.text.slice(start, this.at) : undefined;
  }

  word(bare: RegExp, expected: string): string {
    const word = this.take(bare) ?? this.take(QUOTED)?.slice(1, -1).replace(/\\(.)/gs, "$1");
    return word ?? this.fail(this.text[this.at] === '"' ? "a closing quote for the one that opens here" : expected);
  }

  fail(expected: string, at = this.at): never {
    const found = at < this.text.length ? JSON.stringify(this.text.slice(at, at + 20)) : "the end";
    throw new MusterError("invalid_query", `query: at position ${at + 1}, expected ${expected}, but found ${found}.`, {
      position: at + 1,
    });
  }
}

function readValue(reader: Reader, expected: string): string {
  const start = reader.at;
  const value = reader.word(BARE, expected);
  if (reader.refusesPatterns && reader.text[start] === "/" && PATTERN.test(value))
    reader.fail("a value (patterns are not supported; put text that is between slashes in quotes)", start);
  return value;
}

function readValues(reader: Reader): Term["values"] {
  const texts: (string | number)[] = [];
  if (reader.skip(OPEN)) {
    do texts.push(readValue(reader, "a value"));
    while (reader.skip(OR));
    if (!reader.skip(CLOSE)) reader.fail('"|" or ")"');
  } else {
    texts.push(readValue(reader, 'a value, such as eu, "two words", (a|b) or >=5'));
  }
  for (let index = texts.length - 1; index >= 0; index--) {
    const number = numberOf(texts[index]);
    const isRounded = isLongNumber(texts[index]) && String(number) !== texts[index];
    if (!Number.isNaN(number) && !isRounded) texts.push(number);
  }
  return texts.slice();
}

function readTerm(reader: Reader): Term {
  const start = reader.at;
  const sign = reader.eat("+") ? "+" : reader.eat("-") ? "-" : "";
  const name = reader.word(KEY, "a property name");
  const key = name.startsWith("properties.") && name.length > 11 ? name.slice(11) : name;
  if (!reader.eat(":")) reader.fail('":" after the property name');
  const op = COMPARISONS.find((each) => reader.eat(each)) ?? "=";
  const boundAt = reader.at;
  const boundText = op === "=" ? "" : reader.word(BARE, "a number");
  const bound = op === "=" ? 0 : numberOf(boundText);
  if (Number.isNaN(bound)) reader.fail("a number", boundAt);
  const values = op === "=" ? readValues(reader) : sign && isLongNumber(boundText) ? [boundText] : NO_VALUES;
  return {
    text: reader.text.slice(start, reader.at),
    sign,
    key,
    op,
    bound,
    values,
    relaxation: undefined,
    isInsistent: false,
  };
}

/** Throws `invalid_query`, with the position and what was expected there. */
export function parseQuery(text: string, refusesPatterns = false): Term[] {
  const reader = new Reader(text, refusesPatterns);
  if (text.length > LIMITS.queryCharacters)
    reader.fail(`the end: a query has ${LIMITS.queryCharacters} characters at most`, LIMITS.queryCharacters);
  const terms: Term[] = [];
  reader.skip(SPACE);
  while (reader.at < text.length) {
    if (terms.length === LIMITS.queryTerms) reader.fail(`the end: a query has ${LIMITS.queryTerms} terms at most`);
    if (!reader.skip(STAR)) terms.push(readTerm(reader));
    if (!reader.skip(TERM_END)) reader.fail("a space before the next term (put a value with punctuation in quotes)");
  }
  // A copy has no spare capacity, and a pool keeps one of these for every ticket.
  return terms.slice();
}

/** For a query that has just been sent. It also refuses `/pattern/`, which a stored query may hold as plain text. */
export const parseNewQuery = (text: string): Term[] => parseQuery(text, true);
