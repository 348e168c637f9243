// What a caller types: a whole form, or one line.

/** @import { Part, View } from "./view.js" */
import { all, byId, make } from "./dom.js";

const DOUBLED_MS = 400;

export const entry = /** @type {HTMLInputElement} */ (byId("entry"));

export function form(/** @type {Part} */ { fields, action }) {
  const labels = fields.map((/** @type {Part} */ { label, purpose, most, needed }) => {
    const input = Object.assign(make("input"), { name: purpose, maxLength: most, required: Boolean(needed) });
    suit(input, purpose);
    return make("label", "label", label, input);
  });
  const made = make("form", "form", ...labels, make("button", "main", action));
  made.method = "post";
  queueMicrotask(() => made.querySelector("input")?.focus());
  return made;
}

/** Opens or closes the field for a line. */
export function showLine(/** @type {View} */ { blank, typed }) {
  const opening = byId("line").hidden && blank;
  byId("line").hidden = !blank;
  if (!blank || entry.autocomplete !== blank[1]) entry.value = "";
  if (!blank) return;
  entry.maxLength = blank[0];
  suit(entry, blank[1]);
  if (typed && !entry.value.startsWith(typed)) entry.value = typed + entry.value; // before the field showed
  if (opening) entry.focus();
}

/** @param {(message: object) => void} send */
export function onSubmit(send) {
  let sentAt = -Infinity;
  addEventListener("submit", (event) => {
    event.preventDefault();
    const doubled = performance.now() - sentAt < DOUBLED_MS;
    const sent = /** @type {HTMLFormElement} */ (event.target);
    if (document.body.classList.contains("offline") || (doubled && !entry.value)) return;
    sentAt = performance.now();
    const values = all("input", sent).map((input) => /** @type {HTMLInputElement} */ (input).value);
    sent.querySelector("button")?.classList.add("pressed");
    send(sent.id === "line" ? { line: entry.value } : { form: values });
    entry.value = "";
    entry.focus();
  });
}

/**
 * @param {HTMLInputElement} input
 * @param {string} purpose A value of `autocomplete`.
 */
function suit(input, purpose) {
  input.type = purpose.endsWith("password") ? "password" : "text";
  input.setAttribute("autocomplete", purpose);
  input.setAttribute("autocapitalize", purpose === "off" ? "sentences" : "off");
  input.spellcheck = false;
}
