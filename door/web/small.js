// What of the frame a phone shows. Eighty columns are too many to read there, so it is a close-up, or the
// scene's bands wrapped like lines of text, or only the art. The words say the rest.

/** @import { Area, Row, View } from "./view.js" */
import { SCENE_HEIGHT, WIDTH } from "./view.js";

/** @typedef {{rows: Row[], part: Area}} Picture */
/** @typedef {string[]} Column Down a band: each cell's colour, then its character. */

const ART = /[▀-▓]/;
const BLANK = "\x07 ";

/**
 * @param {View} view
 * @param {number} legible How many columns can be read across the page.
 * @param {Area[]} elsewhere Cards that are drawn as buttons.
 * @returns {Picture}
 */
export function smallPicture(view, legible, elsewhere) {
  const scene = view.rows.slice(0, SCENE_HEIGHT);
  if (view.closeUp) return { rows: scene, part: view.closeUp };
  if (view.bands && legible < WIDTH) {
    const rows = wanted(view, view.bands, elsewhere).flatMap((band) => wrapped(band, legible));
    return { rows, part: ["", 0, 0, legible, rows.length] };
  }
  const counts = (/** @type {string} */ char) => (legible < WIDTH ? ART.test(char) : char !== " ");
  return { rows: scene, part: ["", 0, 0, WIDTH, scene.findLastIndex(({ chars }) => chars.some(counts)) + 1] };
}

/**
 * The bands, less any that the buttons show whole, and its heading.
 * @param {View} view
 * @param {number[]} heights
 * @param {Area[]} elsewhere
 */
function wanted(view, heights, elsewhere) {
  /** @type {Column[][]} */
  const bands = [];
  let top = 0;
  for (const height of heights) {
    const rows = view.rows.slice(top, top + height);
    const columns = Array.from({ length: WIDTH }, (_, x) => rows.map((row) => cell(row, x)));
    const cards = elsewhere.filter((area) => area[1] >= top && area[1] < top + height);
    const onCard = (/** @type {number} */ x) => cards.some((area) => x >= area[2] && x < area[2] + area[3]);
    if (!cards.length || columns.some((column, x) => !isBlank(column) && !onCard(x))) bands.push(columns);
    else if (bands.at(-1)?.[0][0].endsWith("─")) bands.pop();
    top += height;
  }
  return bands;
}

/**
 * Its gaps and rules are shortened, and then it is broken between cards or words.
 * @param {Column[]} band
 * @param {number} width
 * @returns {Row[]}
 */
function wrapped(band, width) {
  let rest = band.slice(0, band.findLastIndex((column) => !isBlank(column)) + 1);
  for (let x = rest.length - 1; x > 0 && rest.length > width; x--) {
    if (/^(.[ ─])+$/s.test(rest[x].join("")) && `${rest[x]}` === `${rest[x - 1]}`) rest.splice(x, 1);
  }
  const lines = [];
  while (rest.length > width) {
    const gap = rest.slice(0, width + 1).findLastIndex(isBlank);
    const end = gap > 0 ? gap : width;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...lines, rest]
    .flatMap((line) => band[0].map((_, y) => line.map((column) => column[y])))
    .filter((cells) => !isBlank(cells))
    .map((cells) => ({
      chars: cells.map((each) => each.slice(1)),
      colours: cells.map((each) => each[0]).join(""),
    }));
}

function cell(/** @type {Row} */ { chars, colours }, /** @type {number} */ x) {
  return chars[x] === " " && colours[x] < "\x10" ? BLANK : colours[x] + chars[x];
}

function isBlank(/** @type {string[]} */ cells) {
  return cells.every((each) => each === BLANK);
}
