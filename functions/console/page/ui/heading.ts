import { type ComponentChildren, h } from "preact";
import { quiet } from "./text.ts";

interface Props {
  title: ComponentChildren;
  /** Shown as a badge, which details.css colours by its name. */
  status?: string;
  note?: string;
}

export const Heading = ({ title, status, note }: Props) =>
  h(
    "div",
    { class: "heading" },
    h("h3", null, title),
    status && h("span", { class: `badge ${status}` }, status),
    note && quiet(note),
  );
