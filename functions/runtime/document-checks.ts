// Mistakes in declaring documents that the compiler cannot see. `npm run generate` refuses them.

import type { DocumentKind } from "./document-kind.ts";
import { dueLifetimeOf } from "./document-kind.ts";
import type { LOADED_SHAPES } from "./document-shape.ts";

function mistakeIn(kind: DocumentKind, all: DocumentKind[]): string | undefined {
  const { fields, lifetime, personalData, collection, idPattern } = kind;
  if (dueLifetimeOf(kind) && !("due_at" in fields && "shard" in fields)) return "it falls due, but lacks DUE_FIELDS";
  if (lifetime === "for ever" && "ttl_at" in fields)
    return "it lasts for ever, but the TTL policy on ttl_at would delete it";
  if (personalData === "none" && "player_id" in fields) return "it has a player_id, so it has personal data";
  if (!idPattern && all.some((other) => other !== kind && other.collection === collection))
    return "it shares its collection, so it needs an idPattern";
  return undefined;
}

export function mistakesIn(kinds: DocumentKind[], shapes: typeof LOADED_SHAPES): string[] {
  const unlisted = shapes.filter((shape) => !kinds.some(({ id }) => id === shape.id));
  return [
    ...unlisted.map(({ collection }) => `A shape in ${collection} belongs to no kind in features/document-list.ts.`),
    ...kinds.flatMap((kind) => {
      const mistake = mistakeIn(kind, kinds);
      return mistake ? `The kind "${kind.oneFor}" in ${kind.collection}: ${mistake}.` : [];
    }),
  ];
}
