// Elements are built from attributes and text nodes, never from markup, so a student's text stays text.

/** @typedef {Element | { element: Element }} Part An element, or a view that stands for its element. */

/** @param {Part} part */
const elementOf = (part) => (part instanceof Element ? part : part.element);

/** @template {Element} E @param {E} element @param {Record<string, string | number>} attributes @param {(Part | string)[]} children */
function build(element, attributes, children) {
  set(element, attributes);
  element.append(...children.map((child) => (typeof child === "string" ? child : elementOf(child))));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Record<string, string>} [attributes] @param {(Part | string)[]} children */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Record<string, string | number>} [attributes] @param {(Part | string)[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Write only what differs, so that an unchanged element is not repainted. False and null remove.
 * @param {Element} element
 * @param {Record<string, string | number | boolean | null>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

const ACCENTED_BETA = /(β[\u0302\u0303])/;

/** WebKit draws a combining accent inside a β, so that β̂ looks like β. This one is placed by CSS. @param {string} text */
function accented([letter, accent]) {
  const shown = accent === "\u0302" ? "ˆ" : "˜";
  return html("span", { class: "lsq-accented", "data-accent": shown }, letter, html("span", {}, accent));
}

/** @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent === text) return;
  const parts = text.split(ACCENTED_BETA);
  if (parts.length === 1 || !(element instanceof HTMLElement)) element.textContent = text;
  else element.replaceChildren(html("span", {}, ...parts.map((part, k) => (k % 2 ? accented(part) : part))));
}

/** @param {(event: MouseEvent) => void} action @param {Record<string, string>} [attributes] @param {(Part | string)[]} children */
export function button(action, attributes = {}, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {(value: string) => void} choose @param {string} name Its `data-lsq`. @param {Record<string, string>} [choices] */
export function menu(choose, name, choices = {}) {
  const options = Object.entries(choices).map(([value, label]) => new Option(label, value));
  const element = html("select", { "data-lsq": name }, ...options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/** An on/off switch. @param {(isOn: boolean) => void} change @param {string} name Its `data-lsq`. */
export function toggle(change, name) {
  const [input, caption] = [html("input", { type: "checkbox", role: "switch" }), html("span")];
  input.addEventListener("change", () => change(input.checked));
  /** @param {string} label @param {boolean} isOn */
  function draw(label, isOn) {
    write(caption, label);
    input.checked = isOn;
  }
  return { element: html("label", { class: "lsq-switch", "data-lsq": name }, input, caption), draw };
}

/**
 * Make `parent` hold exactly these children, moving as few as possible: a moved element loses the focus.
 * @param {Element} parent @param {(Part | false | null | undefined)[]} children Any that is false is left out.
 */
export function arrange(parent, children) {
  const wanted = new Set(children.filter((child) => !!child).map(elementOf));
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Give `parent` one child for each item, keeping those that it has.
 * @template T
 * @param {Element} parent @param {T[]} items @param {() => Element} make @param {(child: Element, item: T) => void} draw
 */
export function repeat(parent, items, make, draw) {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  for (const [k, item] of items.entries()) draw(parent.children[k] ?? parent.appendChild(make()), item);
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Give `parent` new children only when the items change, so that no press or focus is lost.
 * @template T @param {Element} parent @param {T[]} items @param {(item: T) => Node | string} make
 */
export function rebuild(parent, items, make) {
  const key = JSON.stringify(items);
  if (builtFrom.get(parent) !== key) parent.replaceChildren(...items.map(make));
  builtFrom.set(parent, key);
}

/** Add a style sheet to the page, and wait for it. @param {URL} url */
export const stylesheet = (url) =>
  new Promise((loaded) => {
    document.head.appendChild(html("link", { rel: "stylesheet", href: `${url}` })).addEventListener("load", loaded);
  });

/** Attributes that stop a phone from changing what is typed. */
export const VERBATIM = { autocomplete: "off", autocorrect: "off", autocapitalize: "off", spellcheck: "false" };

/** Whether an element is typed in or chosen from. @param {EventTarget | null} target */
export const isField = (target) =>
  target instanceof Element &&
  target.matches("input:not([type=checkbox], [type=radio], [type=range]), textarea, select");

/** Whether a key press belongs to a field that is being edited, or to a slider. @param {Event} event */
export const isTyping = ({ target }) =>
  isField(target) || (target instanceof HTMLInputElement && target.type === "range");

/**
 * Whether a key press belongs to an input method, as in typing Japanese.
 * Safari ends the composition before it sends the key that ended it, which only its code gives away.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** @param {KeyboardEvent} event */
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {HTMLInputElement} input @param {() => void} action */
export const onEnter = (input, action) =>
  input.addEventListener("keydown", (event) => event.key === "Enter" && !isComposing(event) && action());

/** A press here leaves the focus where it is, so a field is not sent and a phone's keyboard stays. @param {Element} element */
export const keepFocus = (element) => element.addEventListener("mousedown", (event) => event.preventDefault());

/** Where a pointer is, in pixels from an element's corner. @param {Element} element @param {{ clientX: number, clientY: number }} event @returns {[number, number]} */
export function pointerIn(element, { clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}
