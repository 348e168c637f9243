// What the server has told the page. door/ui/browser.py writes these messages.

/** @typedef {[key: string, row: number, column: number, width: number, height: number]} Area */
/** @typedef {[key: string, label: string, role: "" | "main" | "back" | "corner" | "current"]} Button */
/** @typedef {{chars: string[], colours: string}} Row One character and one byte of colour a cell. */
/** @typedef {[chars: string, colours: string]} Strip A row as it is sent, with its colours in base 64. */

/**
 * One of the classes in door/ui/parts.py, with the same fields, less any that is empty, false or 0. A whole
 * part has its class's name, in lower case, as `kind`. A text has `spans`: every second one is stressed.
 * @typedef {Record<string, any>} Part
 */

/**
 * @typedef {object} Facts
 * @property {number} step Another for each question, and for each answer.
 * @property {number} partCount
 * @property {number} wordCount
 * @property {string} prompt
 * @property {string} refusal
 * @property {Button[]} buttons
 * @property {string} back The key that goes back a screen. The first screens have none.
 * @property {Area[] | null} areas Cells of the frame that can be clicked. Null while no frame is sent.
 * @property {[purpose: string, column: number] | null} blank For a line of text.
 * @property {string | null} typed
 * @property {string} name
 * @property {string} clock
 * @property {string} notice
 * @property {[label: string, address: string][]} links
 * @property {boolean} yourTurn
 * @property {[place: string, table: string]} whereabouts
 */

/**
 * @typedef {object} Change
 * @property {[y: number, ...Strip][]} rows
 * @property {[place: number, part: Part][]} parts
 * @property {[place: number, paragraph: string][]} words The scene as plain text.
 * @property {Partial<Facts>} facts
 */
/** @typedef {Facts & {rows: Row[], parts: Part[], words: string[]}} View */

/** @returns {View} */
export function emptyView() {
  return {
    rows: [],
    parts: [],
    words: [],
    step: 0,
    partCount: 0,
    wordCount: 0,
    prompt: "One moment...",
    refusal: "",
    buttons: [],
    back: "",
    areas: null,
    blank: null,
    typed: null,
    name: "",
    clock: "",
    notice: "",
    links: [],
    yourTurn: false,
    whereabouts: ["", ""],
  };
}

/**
 * @param {View} view
 * @param {Change} change
 */
export function update(view, change) {
  Object.assign(view, change.facts);
  for (const [place, part] of change.parts) view.parts[place] = part;
  for (const [place, paragraph] of change.words) view.words[place] = paragraph;
  for (const [y, ...strip] of change.rows) view.rows[y] = rowOf(strip);
  view.parts.length = view.partCount;
  view.words.length = view.wordCount;
}

/** @returns {Row} */
export function rowOf(/** @type {Strip} */ [chars, colours]) {
  return { chars: [...chars], colours: atob(colours) };
}
