import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/errors.ts";
import { Problem } from "../ui/problem.ts";
import { quiet } from "../ui/text.ts";
import { signIn } from "./key.ts";
import type { Session } from "./session.ts";

export function SignIn({ notice, onSignedIn }: { notice: string; onSignedIn: (session: Session) => void }) {
  const [problem, setProblem] = useState(notice);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);

  async function onSubmit(event: Event) {
    event.preventDefault();
    setProblem("");
    try {
      onSignedIn(await signIn(input.current?.value.trim() ?? ""));
    } catch (error) {
      setProblem(messageOf(error));
      input.current?.select();
    }
  }

  return h(
    "form",
    { id: "sign-in", class: "card", onSubmit },
    h("h2", null, "Sign in"),
    quiet("Use one of the ", h("code", null, "serverKeys"), " whose role is admin. Only this tab keeps it."),
    h("label", { for: "key" }, "Admin key"),
    h("input", { id: "key", ref: input, type: "password", autocomplete: "current-password", required: true }),
    h(Problem, { message: problem }),
    h("button", { type: "submit", class: "primary" }, "Sign in"),
  );
}
