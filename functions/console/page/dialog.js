import { button, el } from "./dom.js";

/**
 * Opens a modal dialog. An action closes it, unless it gives false or throws an error, which is shown.
 * @param {{label: string, style: string, run: () => Promise<unknown>}[]} actions
 * @returns {Promise<boolean>} once it has closed: whether an action was carried out.
 */
export function ask(title, content, actions) {
  const problem = el("p", { class: "problem", role: "alert" });
  let working = false;
  async function attempt(run) {
    if (working) return;
    working = true;
    problem.textContent = "";
    try {
      if ((await run()) !== false) dialog.close("done");
    } catch (error) {
      problem.textContent = error.message;
    }
    working = false;
  }
  const buttons = actions.map(({ label, style, run }) => button(label, () => attempt(run), { class: style }));
  const footer = el(
    "footer",
    {},
    button("Close", () => dialog.close()),
    buttons,
  );
  const dialog = el("dialog", { class: "card", "aria-label": title }, el("h2", {}, title), content, problem, footer);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    };
  });
}
