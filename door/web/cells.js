// Draws cells on a canvas. Blocks, shades and box lines are shapes on whole pixels, so that they tile.

/** @import { Row } from "./view.js" */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */

const PALETTE = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff"
  .split(" ")
  .map((colour) => `#${colour}`);

const FONT = '"DejaVu Sans Mono", Menlo, Consolas, "Liberation Mono", monospace';
const ADVANCE = 0.6; // of a monospaced letter, in ems
const FILLER = "\0"; // the second cell of a wide character

/** @type {Record<string, number[]>} Left, top, right and bottom, as parts of a cell. */
const BLOCKS = {
  "█": [0, 0, 1, 1],
  "▀": [0, 0, 1, 0.5],
  "▄": [0, 0.5, 1, 1],
  "▌": [0, 0, 0.5, 1],
  "▐": [0.5, 0, 1, 1],
  "■": [0.15, 0.3, 0.85, 0.7],
};
/** @type {Record<string, number>} */
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };

// Each sign, then how many lines run from its middle: up, right, down and left.
const ARMS = new Map(
  `─0101 │1010 ┌0110 ┐0011 └1100 ┘1001 ├1110 ┤1011 ┬0111 ┴1101 ┼1111 ═0202 ║2020 ╔0220 ╗0022 ╚2200 ╝2002
   ╠2220 ╣2022 ╦0222 ╩2202 ╬2222 ╒0210 ╓0120 ╕0012 ╖0021 ╘1200 ╙2100 ╛1002 ╜2001 ╞1210 ╟2120 ╡1012 ╢2021
   ╤0212 ╥0121 ╧1202 ╨2101 ╪1212 ╫2121`
    .split(/\s+/)
    .map(([sign, ...arms]) => [sign, arms.map(Number)]),
);

/**
 * Fills a canvas with these rows.
 * @param {HTMLCanvasElement} canvas
 * @param {Row[]} rows
 * @param {number} across How many cells wide it is.
 */
export function draw(canvas, rows, across) {
  const pen = canvas.getContext("2d");
  if (!pen || !canvas.width) return;
  const [width, height] = [canvas.width / across, canvas.height / rows.length];
  const em = Math.min(height * 0.86, (width / ADVANCE) * 1.35); // in a tall cell, letters are condensed
  pen.font = `${height < 20 * devicePixelRatio ? "bold " : ""}${em}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [y, { chars, colours }] of rows.entries()) {
    /** @type {(x: number, cells?: number) => Box} */
    const box = (x, cells = 1) => part({ x: 0, y: 0, w: width, h: height }, [x, y, x + cells, y + 1]);
    const end = Math.min(across, chars.length);
    const ground = (/** @type {number} */ x) => colours.charCodeAt(x) >> 4;
    for (let from = 0, x = 1; x <= end; x++) {
      if (x < end && ground(x) === ground(from)) continue;
      paint(pen, box(from, x - from), PALETTE[ground(from)]);
      from = x;
    }
    for (let x = 0; x < end; x++) {
      if (chars[x] === " ") continue;
      const cells = chars[x + 1] === FILLER ? 2 : 1;
      drawSign(pen, chars[x], box(x, cells), PALETTE[colours.charCodeAt(x) & 15]);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} sign
 * @param {Box} box
 * @param {string} ink
 */
function drawSign(pen, sign, box, ink) {
  const arms = ARMS.get(sign);
  pen.fillStyle = ink;
  if (sign in BLOCKS) paint(pen, part(box, BLOCKS[sign]), ink);
  else if (arms) drawLines(pen, arms, box);
  else if (sign in SHADES) {
    pen.globalAlpha = SHADES[sign];
    paint(pen, box, ink);
    pen.globalAlpha = 1;
  } else if (/[^\s\p{C}]/u.test(sign)) {
    // The selector keeps a phone from drawing a suit as an emoji.
    pen.fillText(sign > "\u2000" ? `${sign}\ufe0e` : sign, box.x + box.w / 2, box.y + box.h * 0.55, box.w);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} arms
 * @param {Box} box
 */
function drawLines(pen, arms, { x, y, w, h }) {
  const thick = Math.max(1, Math.round(h / 14));
  const [middleX, middleY] = [x + ((w - thick) >> 1), y + ((h - thick) >> 1)];
  for (const [way, count] of arms.entries()) {
    const upright = way % 2 === 0;
    const [before, after] = upright ? [arms[3], arms[1]] : [arms[0], arms[2]];
    for (const side of [[], [0], [-1, 1]][count]) {
      // How far past the middle it runs: it stops short at a double line, and turns a corner on the outside.
      const [near, far] = side < 0 ? [before, after] : [after, before];
      const double = Math.max(near, far) === 2;
      const stops = side ? near === 2 : near + far === 4 && !arms[(way + 2) % 4];
      const past = thick * (stops ? -1 : Number(double));
      if (way === 0) pen.fillRect(middleX + side * thick, y, thick, middleY + thick + past - y);
      if (way === 2) pen.fillRect(middleX + side * thick, middleY - past, thick, y + h - middleY + past);
      if (way === 3) pen.fillRect(x, middleY + side * thick, middleX + thick + past - x, thick);
      if (way === 1) pen.fillRect(middleX - past, middleY + side * thick, x + w - middleX + past, thick);
    }
  }
}

/**
 * Each edge is rounded, and not the size, so that neighbours meet.
 * @param {Box} box
 * @param {number[]} edges
 * @returns {Box}
 */
function part(box, [left, top, right, bottom]) {
  const [x, y] = [Math.round(box.x + left * box.w), Math.round(box.y + top * box.h)];
  return { x, y, w: Math.round(box.x + right * box.w) - x, h: Math.round(box.y + bottom * box.h) - y };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {string} colour
 */
function paint(pen, { x, y, w, h }, colour) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, w, h);
}
