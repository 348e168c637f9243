// Making and changing elements. A caller's text goes in only as text.

/** @typedef {Node | string | false | null | undefined} Child */

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children Any that is empty is left out.
 */
export function make(tag, classes = "", ...children) {
  const made = document.createElement(tag);
  if (classes.trim()) made.className = classes.trim();
  made.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return made;
}

/** A span, or nothing if there is no text for it. */
export const span = (/** @type {string} */ classes, /** @type {string=} */ text) =>
  text ? make("span", classes, text) : null;

/**
 * A button that sends this key, or with no key a plain block that looks the same.
 * @param {string} key
 * @param {string} classes
 * @param {Child[]} children
 */
export function keyed(key, classes, ...children) {
  if (!key) return make("div", classes, ...children);
  const made = make("button", classes, ...children);
  made.type = "button";
  made.dataset.key = key;
  if (made.classList.contains("current")) made.setAttribute("aria-current", "true");
  return made;
}

/** Unchanged text is left alone, or a screen reader would say it again. */
export function setText(/** @type {string} */ id, /** @type {string} */ text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {WeakMap<Element, string>} What each child was made from. */
const sources = new WeakMap();

/**
 * Gives a parent one child for each source. A child whose source is unchanged stays where it is, and so keeps
 * the focus, what was typed in it and how far it was scrolled.
 * @template Source
 * @param {HTMLElement} parent
 * @param {Source[]} wanted
 * @param {(source: Source) => HTMLElement} build
 * @param {(source: Source) => unknown} identity
 */
export function fill(parent, wanted, build, identity = (source) => source) {
  const spare = [...parent.children];
  const children = wanted.map((source) => {
    const text = JSON.stringify(identity(source));
    const at = spare.findIndex((child) => sources.get(child) === text);
    const child = at < 0 ? build(source) : spare.splice(at, 1)[0];
    sources.set(child, text);
    return child;
  });
  for (const child of spare) child.remove();
  for (const [at, child] of children.entries()) {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  }
}

/** @returns {HTMLElement[]} */
export const all = (/** @type {string} */ selector, /** @type {ParentNode} */ within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];
