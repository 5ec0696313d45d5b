import { MusterError } from "../model/errors.ts";
import type { Properties, PropertyValue } from "../model/fields.ts";
import { numberOf } from "../model/json.ts";
import { LIMITS } from "../model/limits.ts";

/** How waiting relaxes a term, in expansion levels. */
export interface Relaxation {
  step: number | undefined;
  max: number;
  afterLevel: number;
  dropAtLevel: number;
}

export interface Term {
  /** As it was written. */
  text: string;
  sign: "" | "+" | "-";
  key: string;
  op: "=" | ">=" | "<=" | ">" | "<";
  bound: number;
  /** What "=" accepts: each value's text, and its number if it spells one. */
  values: readonly (string | number)[];
  relaxation: Relaxation | undefined;
  /** Whether it demands, for good, the very value that its own ticket has, as `+region:eu` does of a ticket in eu. */
  isPin: boolean;
}

/** Whatever a query can be asked about: a ticket, or a listing. */
export interface Subject {
  mode: string;
  players: readonly string[];
  properties: Properties;
  /** Its long lists as sets, so that testing a query never costs the query's length times a list's. */
  longLists: Map<string, Set<string | number>> | undefined;
}

const LONG_LIST = 8;

export function subjectOf(mode: string, players: readonly string[], properties: Properties): Subject {
  let longLists: Subject["longLists"];
  const keep = (key: string, value: unknown): void => {
    if (Array.isArray(value) && value.length > LONG_LIST) longLists = (longLists ?? new Map()).set(key, new Set(value));
  };
  for (const key in properties) if (key !== "player_id") keep(key, properties[key]);
  keep("player_id", players);
  return { mode, players, properties, longLists };
}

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
const NO_VALUES: Term["values"] = [];

class Reader {
  readonly text: string;
  at = 0;

  constructor(text: string) {
    this.text = text;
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

function readValues(reader: Reader): Term["values"] {
  const texts: (string | number)[] = [];
  if (reader.skip(OPEN)) {
    do texts.push(reader.word(BARE, "a value"));
    while (reader.skip(OR));
    if (!reader.skip(CLOSE)) reader.fail('"|" or ")"');
  } else {
    texts.push(reader.word(BARE, 'a value, such as eu, "two words", (a|b) or >=5'));
  }
  for (let index = texts.length - 1; index >= 0; index--) {
    const number = numberOf(texts[index]);
    if (!Number.isNaN(number)) texts.push(number);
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
  const bound = op === "=" ? 0 : numberOf(reader.word(BARE, "a number"));
  if (Number.isNaN(bound)) reader.fail("a number", boundAt);
  const values = op === "=" ? readValues(reader) : NO_VALUES;
  return {
    text: reader.text.slice(start, reader.at),
    sign,
    key,
    op,
    bound,
    values,
    relaxation: undefined,
    isPin: false,
  };
}

/** Throws `invalid_query`, with the position and what was expected there. */
export function parseQuery(text: string): Term[] {
  const reader = new Reader(text);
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

export function propertyOf(
  subject: Omit<Subject, "longLists">,
  key: string,
): PropertyValue | readonly string[] | undefined {
  if (key === "player_id") return subject.players;
  const value = subject.properties[key];
  if (value === undefined) return key === "mode" ? subject.mode : undefined;
  // Names such as "constructor" and "__proto__" are inherited by every object.
  return typeof value === "function" || (typeof value === "object" && !Array.isArray(value)) ? undefined : value;
}

/** A numeric term's bound after `level` ticks of waiting. */
export function boundAt({ bound, op, relaxation }: Pick<Term, "bound" | "op" | "relaxation">, level: number): number {
  if (!relaxation || level <= relaxation.afterLevel) return bound;
  const moved = Math.min(
    relaxation.max,
    (relaxation.step ?? Math.abs(bound) * 0.005) * (level - relaxation.afterLevel),
  );
  return op === ">=" || op === ">" ? bound - moved : bound + moved;
}

export const isDropped = ({ relaxation }: Term, level: number): boolean =>
  relaxation !== undefined && level >= relaxation.dropAtLevel;

function isSatisfied(term: Term, subject: Subject, level: number): boolean {
  const value = propertyOf(subject, term.key);
  if (value === undefined) return false;
  if (term.op === "=") {
    const set = subject.longLists?.get(term.key);
    if (set) return term.values.some((each) => set.has(each));
    if (typeof value === "object") return value.some((item) => term.values.includes(item));
    return term.values.includes(typeof value === "boolean" ? String(value) : value);
  }
  const [number, bound] = [numberOf(value), boundAt(term, level)];
  return term.op === ">="
    ? number >= bound
    : term.op === "<="
      ? number <= bound
      : term.op === ">"
        ? number > bound
        : number < bound;
}

/** Whether a term lets `subject` through, once its owner has waited `level` ticks. */
export function admits(term: Term, subject: Subject, level: number): boolean {
  return isDropped(term, level) || isSatisfied(term, subject, level) !== (term.sign === "-");
}

/** The nearest number beyond `bound`, which turns a strict comparison into an inclusive one. */
const beyond = (bound: number, direction: number): number =>
  bound + direction * Math.max(Math.abs(bound) * 0.6 * Number.EPSILON, Number.MIN_VALUE);

/** The least number that a numeric term admits. It is finite, which sets it apart from having no term at all. */
export function lowestFor(term: Term, level: number): number {
  return term.op === ">="
    ? boundAt(term, level)
    : term.op === ">"
      ? beyond(boundAt(term, level), 1)
      : -Number.MAX_VALUE;
}

export function highestFor(term: Term, level: number): number {
  return term.op === "<=" ? boundAt(term, level) : term.op === "<" ? beyond(boundAt(term, level), -1) : Infinity;
}
