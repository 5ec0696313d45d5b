import { expect, test } from "vitest";
import { exposingGrants } from "../../functions/cli/firestore-rules.ts";

const rules = (block) => `service cloud.firestore { match /databases/{database}/documents { ${block} } }`;

test.for([
  "match /{document=**} { allow read; }",
  "match /{collection}/{id} { allow get: if request.auth != null }",
  "match /{collection} { match /{id} { allow write: if isAdmin(); } }",
  "match /muster_settings/{id} { allow read: if true; }",
  "match /{any=**}/join_keys { allow read: if true; }",
  "match /{d=**} { allow read: if false\n allow write: if true }",
  "match /{c}/{d=**} { allow read: if !c.matches('muster_.*') && a || b; }",
  "match/{document=**} { allow read, write: if true; }",
  "match /a/{id} { allow read: if x == {'a': {'b': 1}}; } match /{c}/{id} { allow read; }",
  "match /{c}/{id} { allow read: if c in ['posts', 'muster_settings']; }",
  "match /{c}/{id} { allow read: if !(c == 'posts'); }",
])("%s exposes Muster", (block) => {
  expect(exposingGrants(rules(block))).toHaveLength(1);
});

test.for([
  "match /{document=**} { allow read, write: if false; }",
  "match /posts/{document=**} { allow read: if resource.data.allow == '}'; } match /users/{id} { allow read; }",
  "match /{path=**}/posts/{id} { allow read; }",
  "match /{c}/{id} { allow read: if request.auth != null && !c.matches('muster_.*'); allow write: if c in ['a', 'b']; }",
  "// match /{document=**} { allow read; }\n",
  "function f() { return {'a': 1}; } match /{c}/{d=**} { allow read: if !c.matches('muster_.*') && (a || f()); }",
])("%s does not", (block) => {
  expect(exposingGrants(rules(block))).toEqual([]);
});
