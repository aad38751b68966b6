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
export const named = (text) => el("bdi", {}, text);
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

/** Shrinks words until they fit, but never below the style sheet's floor. Then the box gives way. */
export function fitText(nodes = document.querySelectorAll(".fit")) {
  for (const node of [...nodes].reverse()) { // a seat that grows takes room from all that is above it
    node.classList.remove("spilt");
    for (let scale = 1, size; ; scale *= 0.93) {
      node.style.setProperty("--fit", scale);
      if (!spills(node) || size === (size = getComputedStyle(node).fontSize)) break;
    }
    node.classList.toggle("spilt", spills(node));
  }
}

const TOAST_MS = 6000;
let toastTimer;

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}
