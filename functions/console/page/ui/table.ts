import { type ComponentChildren, h } from "preact";

function row(tag: "th" | "td", cells: ComponentChildren[]) {
  return h("tr", null, ...cells.map((cell) => h(tag, null, cell)));
}

export function Table({ columns, rows }: { columns: string[]; rows: ComponentChildren[][] }) {
  const body = rows.map((cells) => row("td", cells));
  return h("table", null, h("thead", null, row("th", columns)), h("tbody", null, body));
}
