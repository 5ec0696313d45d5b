import { type ComponentChildren, Fragment, h } from "preact";

const isPresent = (value: ComponentChildren): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** Names and values, without those that have none. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  const rows = Object.entries(facts)
    .filter(([, value]) => isPresent(value))
    .map(([name, value]) => h(Fragment, { key: name }, h("dt", null, name), h("dd", null, value)));
  return rows.length > 0 && h("dl", { class: "facts" }, rows);
}
