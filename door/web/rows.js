// A table of rows. Where it is too wide, each row takes more lines and its figures stay in columns.

/** @import { Part } from "./view.js" */
import { all, keyed, make } from "./dom.js";

const SENTENCE = 24; // a column with more characters than this can have a line to itself

/** @type {WeakMap<HTMLElement, Part>} */
const shown = new WeakMap();

export function rows(/** @type {Part} */ part) {
  if (!part.rows) return make("p", "text quiet centred", part.empty);
  const made = make("div", "rows", table(part, 0));
  shown.set(made, part);
  return made;
}

/** Gives each table on the page the fewest lines that fit its width. */
export function fitRows() {
  for (const holder of all(".rows")) {
    const [part, width] = [shown.get(holder), String(holder.clientWidth)];
    if (!part || holder.dataset.width === width) continue;
    holder.dataset.width = width;
    for (const folds of [0, 1, 2, 3]) {
      holder.replaceChildren(table(part, folds));
      if (holder.scrollWidth <= holder.clientWidth) break;
    }
  }
}

/**
 * @param {Part} part
 * @param {number} folds With one, sentences go under their row. With two, its name goes over it too. With
 *   three, the print is smaller.
 */
function table(part, folds) {
  /** @type {{columns: Part[], rows: Part[], naming: number}} */
  const { columns, rows, naming = 0 } = /** @type {any} */ (part);
  const longest = (/** @type {number} */ at) => Math.max(...rows.map((row) => row.cells[at]?.length ?? 0));
  const places = [...columns.keys()].filter((at) => longest(at) > 0);
  const isSentence = (/** @type {number} */ at) =>
    at >= naming && !columns[at].right && longest(at) > SENTENCE;
  const below = folds > 0 && places.length > 2 ? places.filter(isSentence) : [];
  const above = folds > 1 ? places.filter((at) => at < naming) : [];
  const across = places.filter((at) => !below.includes(at) && !above.includes(at));
  const look = (/** @type {number} */ at) => {
    const wraps = longest(at) > SENTENCE ? "sentence" : longest(at) > SENTENCE / 2 ? "words" : "";
    return columns[at].right ? "right" : wraps;
  };

  const made = make("table", part.centred ? "centred" : "");
  made.classList.toggle("small", folds > 2);
  if (across.some((at) => columns[at].heading)) {
    const heads = across.map((at) => make(columns[at].heading ? "th" : "td", look(at), columns[at].heading));
    made.append(make("thead", "label", make("tr", "", ...heads)));
  }
  for (const { cells, tone, own, key, choice } of rows) {
    const line = (/** @type {number[]} */ some, /** @type {string} */ classes) => {
      const cell = make("td", classes, some.map((at) => cells[at]).join(" "));
      cell.colSpan = across.length;
      return cell.textContent?.trim() && make("tr", "", cell);
    };
    const figures = across.map((at) => make("td", `${look(at)} ${columns[at].tone ?? ""}`, cells[at]));
    const lines = [line(above, "over"), make("tr", "", ...figures), line(below, "under")];
    const row = make("tbody", own ? "own" : tone, ...lines);
    if (own) row.setAttribute("aria-current", "true");
    if (key) {
      row.dataset.key = key; // a finger has the whole row, and the keyboard has this
      row.querySelector("td")?.append(keyed(key, "unseen", choice || cells.join(" ")));
    }
    made.append(row);
  }
  return made;
}
