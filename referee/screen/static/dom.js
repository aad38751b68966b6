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

/** Shrinks long names and lines until they fit. A word is broken only as a last resort. */
export function fitText() {
  for (const node of document.querySelectorAll(".fit")) {
    const spills = () =>
      node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1;
    const smallest = Number(node.dataset.smallest ?? 0.3);
    let scale = 1;
    node.style.overflowWrap = "";
    node.style.setProperty("--fit", scale);
    while (spills() && scale > smallest) node.style.setProperty("--fit", (scale *= 0.92));
    if (spills()) node.style.overflowWrap = "anywhere";
  }
}

let toastTimer;

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), 5000);
}
