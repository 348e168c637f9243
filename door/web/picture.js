// ANSI art, as a picture that scales.

/** @import { Row, Strip } from "./view.js" */
import { draw } from "./cells.js";
import { make } from "./dom.js";
import { rowOf } from "./view.js";

const CELL = 12; // pixels across, on the canvas. A cell is twice as high.

/**
 * Without its blank margins.
 * @param {Strip[]} strips
 * @param {string=} words For someone who cannot see it.
 */
export function picture(strips, words) {
  const whole = strips.map(rowOf);
  const inked = whole.map(inkedColumns);
  const [left, right] = [Math.min(...inked.flat()), Math.max(...inked.flat()) + 1];
  const rows = whole
    .slice(
      inked.findIndex((row) => row.length),
      inked.findLastIndex((row) => row.length) + 1,
    )
    .map(({ chars, colours }) => ({ chars: chars.slice(left, right), colours: colours.slice(left, right) }));
  const canvas = make("canvas", "picture");
  canvas.hidden = !rows.length;
  if (rows.length) {
    canvas.width = CELL * (right - left);
    canvas.height = 2 * CELL * rows.length;
    canvas.style.cssText = `--columns: ${right - left}; --rows: ${rows.length}`;
    draw(canvas, rows, right - left);
  }
  canvas.setAttribute("role", "img");
  canvas.setAttribute(words ? "aria-label" : "aria-hidden", words || "true");
  return canvas;
}

function inkedColumns(/** @type {Row} */ { chars, colours }) {
  return chars.flatMap((char, x) => (char !== " " || colours.charCodeAt(x) >> 4 ? [x] : []));
}
