// What the server has told the page. door/ui/browser.py writes these messages.

/** @typedef {[key: string, row: number, column: number, width: number, height: number]} Area */
/** @typedef {[key: string, label: string, final: boolean]} Button */
/** @typedef {{chars: string[], colours: string}} Row One character and one byte of colour a cell. */

/**
 * One of the classes in door/ui/parts.py, named by `kind` in lower case, with the same fields, less any that
 * is empty, false or 0. A strip of cells is its characters and their colours in base 64. A text has `spans`,
 * of which every second one is stressed.
 * @typedef {{kind: string, [field: string]: any}} Part
 */

/**
 * @typedef {object} Facts
 * @property {number} partCount
 * @property {string[]} words The scene as plain text.
 * @property {string} prompt
 * @property {string} refusal
 * @property {Button[]} buttons
 * @property {Area[]} areas Cells where a click is as good as a key.
 * @property {Area | null} closeUp The part of the scene that a phone shows.
 * @property {number[]} pictured Which of the words only say what the close-up shows.
 * @property {number[] | null} bands The heights of the scene's bands of rows, if a phone may wrap them.
 * @property {[most: number, secret: boolean, counted: boolean, column: number] | null} blank For a line of text.
 * @property {string | null} typed
 * @property {string} name
 * @property {string} clock
 * @property {string} notice
 * @property {boolean} yourTurn
 * @property {[place: string, table: string]} whereabouts
 */

/**
 * @typedef {object} Change
 * @property {[y: number, chars: string, colours: string][]} rows
 * @property {[place: number, part: Part][]} parts
 * @property {Partial<Facts>} facts
 */
/** @typedef {Facts & {rows: Row[], parts: Part[]}} View */

export const WIDTH = 79;
export const HEIGHT = 24;
export const SCENE_HEIGHT = 21;

/** @returns {View} */
export function emptyView() {
  return {
    rows: [],
    parts: [],
    partCount: 0,
    words: [],
    prompt: "One moment...",
    refusal: "",
    buttons: [],
    areas: [],
    closeUp: null,
    pictured: [],
    bands: null,
    blank: null,
    typed: null,
    name: "",
    clock: "",
    notice: "",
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
  view.parts.length = view.partCount;
  for (const [y, chars, colours] of change.rows) view.rows[y] = { chars: [...chars], colours: atob(colours) };
}

/**
 * @param {Area} inner
 * @param {Area} outer
 */
export function isInside([, row, column, width, height], [, top, left, across, down]) {
  return row >= top && column >= left && row + height <= top + down && column + width <= left + across;
}

/**
 * The characters in an area, as a line of text.
 * @param {View} view
 * @param {Area} area
 */
export function textOf(view, [, row, column, width, height]) {
  const lines = view.rows
    .slice(row, row + height)
    .map(({ chars }) => chars.slice(column, column + width).join(""));
  return lines
    .join(" ")
    .replace(/[\s\u2500-\u259f]+/g, " ")
    .trim();
}
