/** Player ids as rising numbers, which compare far faster than text. Two ids may share one, so a hit proves nothing. */
export type Checksums = readonly number[];

const NONE: Checksums = [];

/** Thirty bits, so that V8 keeps it as a small integer. */
export function checksumOf(id: string): number {
  let sum = 0;
  for (let at = 0; at < id.length; at++) sum = Math.imul(sum ^ id.charCodeAt(at), 0x01000193);
  return sum & 0x3fffffff;
}

export const checksumsOf = (ids: readonly string[]): Checksums =>
  ids.length === 0 ? NONE : ids.map(checksumOf).sort((a, b) => a - b);
