// The small pieces that the views are made of.
import { el } from "./dom.js";

export const number = (value) => value?.toLocaleString(undefined, { maximumFractionDigits: 1 }) ?? "–";
export const seconds = (value) => (value === null ? "–" : `${number(value)} s`);
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const clockTime = (time) => new Date(time).toLocaleTimeString(undefined, { hourCycle: "h23" });

export const hashOf = (kind, id) => `#${kind}=${encodeURIComponent(id)}`;
export const link = (kind, id, label = id) => el("a", { href: hashOf(kind, id) }, el("bdi", {}, label));
export const playerLinks = (ids) => ids.map((id, index) => [index > 0 && ", ", link("player", id)]);

export const quiet = (text) => el("p", { class: "quiet" }, text);
export const badge = (status) => el("span", { class: `badge ${status}` }, status);
export const heading = (kind, name, status) =>
  el("div", { class: "heading" }, el("h3", {}, `${kind} `, name), status && badge(status));

/** Names and values, without those that have none. */
export function facts(entries) {
  const rows = Object.entries(entries).filter(([, value]) => value && value.length !== 0);
  if (rows.length === 0) return null;
  return el(
    "dl",
    { class: "facts" },
    rows.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
  );
}

export const chips = (record) =>
  Object.entries(record ?? {}).map(([key, value]) =>
    el("code", { class: "chip" }, `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`),
  );

export function table(columns, rows) {
  const rowOf = (tag) => (cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  return el("table", {}, el("thead", {}, rowOf("th")(columns)), el("tbody", {}, rows.map(rowOf("td"))));
}
