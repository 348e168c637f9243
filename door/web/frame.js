// The desktop's layout: the ANSI screen, with a button over each place that can be clicked.

/** @import { View } from "./view.js" */
import { draw } from "./cells.js";
import { byId, fill, keyed, make } from "./dom.js";
import { shareButtons } from "./share.js";

const WIDTH = 79;
const HEIGHT = 24;
const PROMPT_ROW = 21;
const NARROWEST_LINE = 15;

export function showFrame(/** @type {View} */ view) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("screen"));
  const { left, top, width, height } = canvas.getBoundingClientRect();
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  draw(canvas, view.rows, WIDTH);

  fill(byId("spots"), view.areas ?? [], ([key, row, column, across, down]) => {
    const spot = keyed(key, "");
    spot.tabIndex = -1;
    spot.style.cssText = `left: ${(100 * column) / WIDTH}%; top: ${(100 * row) / HEIGHT}%;
      width: ${(100 * across) / WIDTH}%; height: ${(100 * down) / HEIGHT}%`;
    return spot;
  });

  // The field lies where a terminal's cursor would be.
  const [cell, start] = [width / WIDTH, Math.min(view.blank?.[1] ?? 0, WIDTH - NARROWEST_LINE)];
  byId("line").style.cssText = `--cell: ${cell}px; --columns: ${WIDTH - start};
    --left: ${left + cell * start}px; --top: ${top + 2 * cell * PROMPT_ROW}px`;

  // A screen reader and the Tab key get the words and the choices.
  fill(byId("words"), view.words, (text) => make("p", "", text));
  const buttons = view.buttons.filter(([, , role]) => view.name || role !== "corner");
  fill(byId("choices"), buttons, ([key, label, role]) => keyed(key, role, label));
  const shares = view.parts.filter((part) => part.kind === "share");
  fill(byId("held"), shares.slice(0, 1), shareButtons);
  for (const id of ["scene", "news", "over"]) byId(id).replaceChildren();
  byId("notice").classList.toggle("unseen", view.rows.at(-1)?.chars.join("").includes(view.notice) ?? false);
}
