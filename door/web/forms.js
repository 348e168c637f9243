// What a caller types: a whole form, or one line.

/** @import { Part, View } from "./view.js" */
import { all, byId, make } from "./dom.js";

export const entry = /** @type {HTMLInputElement} */ (byId("entry"));

export function form(/** @type {Part} */ { fields, submit }) {
  const labels = fields.map(
    (/** @type {Part} */ { label, purpose, value = "", fixed }, /** @type {number} */ at) => {
      const input = Object.assign(make("input"), {
        name: `${purpose}-${at}`,
        value,
        readOnly: Boolean(fixed),
      });
      input.required = true;
      suit(input, purpose);
      return make("label", "label", label, input);
    },
  );
  const made = make("form", "form", ...labels, make("button", "main", submit));
  made.method = "post";
  queueMicrotask(() => [...made.querySelectorAll("input")].find((input) => !input.value)?.focus());
  return made;
}

/** Opens or closes the field for a line, and stops a form that is being checked from being sent again. */
export function showForms(/** @type {View} */ { blank, typed, parts }) {
  for (const each of all("form")) each.ariaBusy = parts.some((part) => part.busy) ? "true" : null;
  const opening = byId("line").hidden && blank;
  byId("line").hidden = !blank;
  if (!blank || entry.autocomplete !== blank[0]) entry.value = "";
  if (!blank) return;
  suit(entry, blank[0]);
  if (typed && !entry.value.startsWith(typed)) entry.value = typed + entry.value; // before the field showed
  if (opening) entry.focus();
}

/** @param {(message: object) => void} send */
export function onSubmit(send) {
  addEventListener("submit", (event) => {
    event.preventDefault();
    const sent = /** @type {HTMLFormElement} */ (event.target);
    if (document.body.classList.contains("offline") || sent.ariaBusy) return;
    const values = all("input", sent).map((input) => /** @type {HTMLInputElement} */ (input).value);
    sent.ariaBusy = "true";
    send(sent.id === "line" ? { line: entry.value } : { form: values });
    entry.value = "";
    if (sent.id === "line") entry.focus();
    else if (matchMedia("(pointer: coarse)").matches) all(":focus")[0]?.blur(); // or the keyboard would hide a refusal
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
