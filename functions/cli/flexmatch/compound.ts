// The statement of a compound rule, such as or(and(SameMap, SameMode), not(Veterans)).
import { quote } from "../../basics/errors.ts";
import type { Place } from "./document.ts";

/** A rule's name, or an operator on formulas. */
export type Formula = string | { operator: string; operands: Formula[] };

const JOINS = new Map([
  ["and", " && "],
  ["or", " || "],
  ["xor", " != "],
]);

export function parseStatement(statement: string, { refuse }: Place): Formula {
  const tokens = statement
    .split(/([(),])/)
    .map((token) => token.trim())
    .filter(Boolean)
    .reverse();
  const expected = (what: string): never =>
    refuse(`statement: expected ${what}, but found ${tokens.map(quote).at(-1) ?? "the end"}`);
  const eat = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;

  function formula(): Formula {
    const word = tokens.at(-1) ?? "";
    if (/^[(),]?$/.test(word)) expected("a rule's name");
    tokens.pop();
    if (!eat("(")) return word;
    if (word !== "not" && !JOINS.has(word)) refuse(`statement: ${quote(word)} is not one of and, or, xor, not`);
    const operands = [formula()];
    while (eat(",")) operands.push(formula());
    if (!eat(")")) expected('"," or ")"');
    if (word === "not" ? operands.length > 1 : operands.length < 2)
      refuse(`statement: ${word} takes ${word === "not" ? "one rule" : "two rules"}`);
    return { operator: word, operands };
  }

  const whole = formula();
  return tokens.length > 0 ? expected("the end") : whole;
}

export const namesIn = (formula: Formula): string[] =>
  typeof formula === "string" ? [formula] : formula.operands.flatMap(namesIn);

export const isConjunction = (formula: Formula): boolean =>
  typeof formula === "string" || (formula.operator === "and" && formula.operands.every(isConjunction));

export function celFor(formula: Formula, conditionOf: (name: string) => string): string {
  if (typeof formula === "string") return conditionOf(formula);
  const operands = formula.operands.map((operand) => `(${celFor(operand, conditionOf)})`);
  return formula.operator === "not" ? `!${operands[0]}` : operands.join(JOINS.get(formula.operator));
}
