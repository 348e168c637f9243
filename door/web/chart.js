// A chart: a bar to a line, or a column for each step of a series.

/** @import { Part } from "./view.js" */
import { make, span } from "./dom.js";

export function chart(/** @type {Part} */ { bars = [], upright }) {
  if (!upright) return make("div", "chart", ...bars.map(line));
  const made = make("div", "runs", make("div", "scale", ...["100%", "50%", "0%"].map((at) => span("", at))));
  for (const group of new Set(bars.map((/** @type {Part} */ bar) => bar.group))) {
    const some = bars.filter((/** @type {Part} */ bar) => bar.group === group);
    const run = make("div", "", make("div", "series", ...some.map(length)), make("small", "label", group));
    run.style.flexGrow = some.length;
    made.append(run);
  }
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

function length(/** @type {Part} */ { share = 0, tone, flag }) {
  const made = make("span", `length ${tone}`, span("flag", flag));
  made.style.setProperty("--share", `${100 * Math.min(1, Math.max(0, share))}%`);
  return made;
}
