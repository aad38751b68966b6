// Building the page. Strings only ever become text nodes, so a name cannot be markup.

export const $ = (id) => document.getElementById(id);

const real = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...real(children));
  return node;
}

export const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);
export const clipped = (text) => el("bdi", { class: "clip" }, text);
export const classes = (...names) => names.filter(Boolean).join(" ");

const drawn = new WeakMap();

/** Redraws a part only if its facts have changed, and keeps the keyboard's place in it. */
export function draw(part, facts, build) {
  const key = JSON.stringify(facts);
  if (drawn.get(part) === key) return;
  drawn.set(part, key);
  const controls = () => [...part.querySelectorAll("button, input")];
  const focused = controls().indexOf(document.activeElement);
  part.replaceChildren(...real([build()]));
  controls()[focused]?.focus();
}

export const spills = (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 1;

const SMALLEST_FIT = 0.2; // the style sheet stops sooner, at the least size that can be read

/** Shrinks long names and lines until they fit. A word is broken only as a last resort. */
export function fitText(nodes = document.querySelectorAll(".fit")) {
  for (const node of nodes) {
    let scale = 1;
    node.style.overflowWrap = "";
    node.style.setProperty("--fit", scale);
    while (spills(node) && scale > SMALLEST_FIT) node.style.setProperty("--fit", (scale *= 0.9));
    if (spills(node)) node.style.overflowWrap = "anywhere";
  }
}

const TOAST_MS = 6000;
let toastTimer;

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}
