export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Makes an element. A string among the children becomes text, never markup; false and null are left out. */
export function el(tag, { onclick, ...attributes }, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.onclick = onclick ?? null;
  node.append(...present(children));
  return node;
}

export const button = (label, onclick, attributes) => el("button", { type: "button", onclick, ...attributes }, label);

/** Leaves unchanged text alone, or a screen reader would announce it again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Gives `parent` these children, changing only what differs, so that focus, scroll and selection survive a refresh. */
export function render(parent, ...children) {
  const wanted = [...el("div", {}, children).childNodes];
  const shown = [...parent.childNodes];
  for (const extra of shown.slice(wanted.length)) extra.remove();
  wanted.forEach((next, index) => {
    const old = shown[index];
    if (!old) parent.append(next);
    else if (!old.cloneNode().isEqualNode(next.cloneNode())) old.replaceWith(next);
    else if (old instanceof Element) {
      old.onclick = next.onclick;
      render(old, [...next.childNodes]);
    }
  });
}
