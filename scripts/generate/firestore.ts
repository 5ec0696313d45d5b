// Firestore's indexes and rules, and the manual's table of documents, from the kinds of document that are declared.

import { DOCUMENT_KINDS } from "../../functions/features/documents.ts";
import { type DocumentKind, dueLifetimeOf } from "../../functions/runtime/document-kind.ts";

const BY_COLLECTION = [...Map.groupBy(DOCUMENT_KINDS, ({ collection }) => collection)].sort(([a], [b]) =>
  a < b ? -1 : 1,
);

function indexField(declared: string): { fieldPath: string; order?: string; arrayConfig?: string } {
  const [fieldPath = "", how] = declared.split(" ");
  if (how === "contains") return { fieldPath, arrayConfig: "CONTAINS" };
  return { fieldPath, order: how === "descending" ? "DESCENDING" : "ASCENDING" };
}

/** Without repeats. A kind that falls due also has the index by which that is found. */
function indexesOf(kinds: DocumentKind[]): string[][] {
  const all = kinds.flatMap((kind) => [...(kind.indexes ?? []), ...(dueLifetimeOf(kind) ? [["shard", "due_at"]] : [])]);
  return [...new Map(all.map((fields) => [fields.join(), fields])).values()];
}

/** No field is indexed unless a kind asks for it, since each index entry adds to the cost of a write. */
function fieldOverridesOf(collectionGroup: string, kinds: DocumentKind[]): object[] {
  const singles = indexesOf(kinds).flatMap((fields) => (fields.length === 1 ? fields.map(indexField) : []));
  return [
    { collectionGroup, fieldPath: "*", indexes: [] },
    ...[...Map.groupBy(singles, ({ fieldPath }) => fieldPath)].map(([fieldPath, ways]) => ({
      collectionGroup,
      fieldPath,
      indexes: ways.map(({ order, arrayConfig }) => ({ order, arrayConfig, queryScope: "COLLECTION" })),
    })),
    ...(kinds.some(({ fields }) => "ttl_at" in fields)
      ? [{ collectionGroup, fieldPath: "ttl_at", ttl: true, indexes: [] }]
      : []),
  ];
}

export function indexesSource(): string {
  const indexes = BY_COLLECTION.flatMap(([collectionGroup, kinds]) =>
    indexesOf(kinds)
      .filter((fields) => fields.length > 1)
      .map((fields) => ({ collectionGroup, queryScope: "COLLECTION", fields: fields.map(indexField) })),
  );
  const fieldOverrides = BY_COLLECTION.flatMap(([collection, kinds]) => fieldOverridesOf(collection, kinds));
  return JSON.stringify({ indexes, fieldOverrides }).replace(/^\{/, "{\n");
}

export function rulesSource(): string {
  const blocks = BY_COLLECTION.toReversed().flatMap(([collection, kinds]) => {
    const condition = kinds.find(({ readableIf }) => readableIf)?.readableIf;
    if (condition === undefined) return [];
    if (kinds.length > 1)
      throw new Error(
        `A rule for ${collection} would open every kind in it. Give the readable kind its own collection.`,
      );
    const between = condition.length > 60 ? "\n        " : " ";
    return [
      `    match /${collection}/{id} {`,
      `      allow get: if request.auth != null${between}&& ${condition};`,
      "    }",
    ];
  });
  return [
    "rules_version = '2';",
    "",
    "service cloud.firestore {",
    "  match /databases/{database}/documents {",
    "    // Muster: a player may read their own document, their match and their lobby. No client writes anything.",
    ...blocks,
    "  }",
    "}",
    "",
  ].join("\n");
}

function keptText({ lifetime }: DocumentKind): string {
  if (lifetime === "for ever") return "For ever";
  return "kept" in lifetime ? lifetime.kept : `As long as ${lifetime.deletedWith}`;
}

export function documentsTable(): string[][] {
  const rows = BY_COLLECTION.flatMap(([collection, kinds]) =>
    kinds.map((kind) => [
      `\`${collection}\``,
      kind.oneFor,
      keptText(kind),
      kind.personalData === "none" ? "None" : kind.personalData.holds,
    ]),
  );
  return [["collection", "one for each", "kept", "personal data"], ...rows];
}
