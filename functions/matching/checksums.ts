import { crc32 } from "node:zlib";

/** Player ids as rising numbers, which compare far faster than text. Two ids may share one, so a hit proves nothing. */
export type Checksums = readonly number[];

const NONE: Checksums = [];

/** Thirty bits, so that V8 keeps it as a small integer. */
export const checksumOf = (id: string): number => crc32(id) >>> 2;

export const checksumsOf = (ids: readonly string[]): Checksums =>
  ids.length === 0 ? NONE : ids.map(checksumOf).sort((a, b) => a - b);
