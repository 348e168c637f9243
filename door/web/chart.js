// A chart: a bar to a line, or a column for each step of a series.

/** @import { Part } from "./view.js" */
import { make, span } from "./dom.js";

export function chart(/** @type {Part} */ { bars = [], upright }) {
  if (!upright) return make("div", "chart", ...bars.map(line));
  const made = make("div", "series", ...bars.map((/** @type {Part} */ bar) => length(bar)));
  made.setAttribute("role", "img");
  made.setAttribute(
    "aria-label",
    bars.map((/** @type {Part} */ bar) => `${bar.name} ${bar.figure}`).join(", "),
  );
  return made;
}

function line(/** @type {Part} */ bar) {
  const track = make("span", "track", length(bar));
  return make("p", bar.tone, make("span", "strong", bar.name), span("", bar.figure), track);
}

function length(/** @type {Part} */ { share = 0, tone }) {
  const made = make("span", `length ${tone}`);
  made.style.setProperty("--share", `${100 * Math.min(1, Math.max(0, share))}%`);
  return made;
}
