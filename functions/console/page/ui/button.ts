import { type ButtonHTMLAttributes, h } from "preact";

/** A button that never submits a form. */
export const Button = (props: ButtonHTMLAttributes<HTMLButtonElement>) => h("button", { type: "button", ...props });
