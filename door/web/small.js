// What of the frame a phone shows. Eighty columns are too many to read there, so it is a close-up, or the
// scene's bands wrapped like lines of text, or only the art. The words say the rest.

/** @import { Area, Row, View } from "./view.js" */
import { SCENE_HEIGHT, WIDTH } from "./view.js";

/** @typedef {{rows: Row[], part: Area}} Picture */
/** @typedef {string[]} Column Down a band: each cell's colour, then its character. */

const ART = /[▀-▓]/;
const WRITING = /[^ ─-▓]+( {1,2}[^ ─-▓]+)*/g;
const BLANK = "\x07 ";
const SQUEEZE = 1.1; // art may be this much too wide and keep its captions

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
  if (legible < WIDTH) return artOf(scene, legible);
  const height = scene.findLastIndex(({ chars }) => chars.some((char) => char !== " ")) + 1;
  return { rows: scene, part: ["", 0, 0, WIDTH, height] };
}

/**
 * Each run of rows that has blocks in it, centred. Writing beside them goes if it would be too small to read.
 * @param {Row[]} scene
 * @param {number} legible
 * @returns {Picture}
 */
function artOf(scene, legible) {
  /** @type {Row[][]} */
  const runs = [[]];
  for (const row of scene) {
    if (row.chars.some((char) => ART.test(char))) runs[runs.length - 1].push(row);
    else runs.push([]);
  }
  const drawn = runs.filter((run) => run.length);
  let art = drawn.map((run) => trimmed(columnsOf(run)));
  if (art.some((piece) => piece.length > legible * SQUEEZE))
    art = drawn.map((run) => drawings(columnsOf(run.map(withoutWriting))));
  const width = Math.max(legible, ...art.map((piece) => piece.length + 2));
  const rows = art.flatMap((piece) => {
    const margin = Array((width - piece.length) >> 1).fill(piece[0].map(() => BLANK));
    return [{ chars: [], colours: "" }, ...rowsOf([...margin, ...piece], piece[0].length)];
  });
  return { rows, part: ["", 0, 0, width, rows.length] };
}

/** Less whatever stands apart from the blocks, on either side. */
function drawings(/** @type {Column[]} */ columns) {
  const drawn = columns.map((column) => column.some((each) => ART.test(each)));
  const start = columns.slice(0, drawn.indexOf(true)).findLastIndex(isBlank) + 1;
  const end = columns.findIndex((column, x) => x > drawn.lastIndexOf(true) && isBlank(column));
  return columns.slice(start, end < 0 ? WIDTH : end);
}

function withoutWriting(/** @type {Row} */ { chars, colours }) {
  const onBlack = chars.map((char, x) => (colours[x] < "\x10" && char.length === 1 ? char : "█")).join("");
  const left = onBlack.replace(WRITING, (words) => (/\w.*\w/.test(words) ? " ".repeat(words.length) : words));
  return { chars: chars.map((char, x) => (left[x] === " " ? " " : char)), colours };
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
    const columns = columnsOf(view.rows.slice(top, top + height));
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
    const line = rest.slice(0, width + 1);
    const gaps = [
      line.findLastIndex(isBlank),
      line.findLastIndex((column) => column.every((each) => each[1] === " ")),
    ];
    const end = gaps.find((gap) => gap > 0) ?? width;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...lines, rest].flatMap((line) => rowsOf(line, band[0].length));
}

function columnsOf(/** @type {Row[]} */ rows) {
  return Array.from({ length: WIDTH }, (_, x) => rows.map((row) => cell(row, x)));
}

function trimmed(/** @type {Column[]} */ columns) {
  const inked = (/** @type {Column} */ column) => !isBlank(column);
  return columns.slice(columns.findIndex(inked), columns.findLastIndex(inked) + 1);
}

/**
 * Less the blank ones.
 * @param {Column[]} columns
 * @param {number} height
 * @returns {Row[]}
 */
function rowsOf(columns, height) {
  return Array.from({ length: height }, (_, y) => columns.map((column) => column[y]))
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
