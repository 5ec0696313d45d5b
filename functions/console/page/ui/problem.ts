import { h } from "preact";

/** Stays in the page while empty, so that a screen reader announces a message when one comes. */
export const Problem = ({ message }: { message: string }) => h("p", { class: "problem", role: "alert" }, message);
