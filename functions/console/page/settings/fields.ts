// The form knows no setting by name. It is made from their schema, so a new one appears by itself.
import { type ComponentChildren, h } from "preact";
import type { Schema } from "../api/console-routes.ts";
import { Control, isRich } from "./control.ts";
import { type Draft, isObject, isSame } from "./draft.ts";

/** Descriptions are the manual's Markdown: its links become their text, and its backticks code. */
const prose = (markdown: string): ComponentChildren =>
  markdown
    .replace(/\[([^\]]+)\]\([^)]+\)/g, "$1")
    .split("`")
    .map((part, index) => (index % 2 ? h("code", null, part) : part));

function about(id: string, { description = "", shownDefault, default: value }: Schema) {
  const byDefault = shownDefault ?? (value !== undefined && `\`${JSON.stringify(value)}\``);
  return h(
    "p",
    { id: `${id}-about`, class: "quiet" },
    prose(description),
    byDefault && prose(` Default: ${byDefault}.`),
  );
}

interface Props {
  schema: Schema;
  /** Makes each field's id unique. */
  path: string;
  value: unknown;
  /** The value that Muster has, beside which changes are marked. */
  saved: unknown;
  onChange: (value: Draft | undefined) => void;
}

/** A field for each property of an object, and a group for each that has properties of its own. */
export function Fields({ schema, path, value, saved, onChange }: Props): ComponentChildren {
  const now = isObject(value) ? value : {};
  const before = isObject(saved) ? saved : {};
  const fields = Object.entries(schema.properties ?? {}).map(([name, part]) => {
    const id = `${path}.${name}`;
    function onPartChange(changed: unknown) {
      const entries = Object.entries({ ...now, [name]: changed }).filter(([, each]) => each !== undefined);
      onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined);
    }
    const props = { schema: part, value: now[name], onChange: onPartChange };
    if (part.properties) {
      const group = h(Fields, { ...props, path: id, saved: before[name] });
      return h("fieldset", { key: name }, h("legend", null, name), about(id, part), group);
    }
    const classes = ["field", isRich(part) && "rich", !isSame(now[name], before[name]) && "changed"];
    return h(
      "div",
      { key: name, class: classes.filter(Boolean).join(" ") },
      h("label", { for: id }, name),
      h(Control, { ...props, id }),
      about(id, part),
    );
  });
  return h("div", { class: "fields" }, fields);
}
