import { expect, test } from "vitest";
import { DOCUMENT_KINDS } from "../../functions/features/documents.ts";
import { mistakesIn } from "../../functions/runtime/document-checks.ts";
import { documentKind } from "../../functions/runtime/document-kind.ts";
import { DUE_FIELDS, documentShape, field } from "../../functions/runtime/document-shape.ts";

const kindWith = (shape, policy) =>
  documentKind(documentShape({ collection: "muster_things", id: (id) => id, fields: {}, ...shape }), {
    oneFor: "Thing",
    lifetime: "for ever",
    personalData: "none",
    ...policy,
  });

test.each([
  ["lacks DUE_FIELDS", {}, { lifetime: { kept: "For an hour", whenDue: "delete" } }],
  ["would delete it", { fields: DUE_FIELDS }, {}],
  ["has personal data", { fields: { player_id: field.text } }, {}],
  ["needs an idPattern", { collection: "muster_history" }, {}],
])("A declaration that %s is refused", (mistake, shape, policy) => {
  const kind = kindWith(shape, policy);
  expect(mistakesIn([...DOCUMENT_KINDS, kind], [kind])).toEqual([expect.stringContaining(mistake)]);
});

test("A kind that is left out of the list is refused", () => {
  expect(mistakesIn(DOCUMENT_KINDS, [kindWith()])).toEqual([expect.stringContaining("document-list.ts")]);
});
