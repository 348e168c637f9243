// A newspaper's front page.

/** @import { Part } from "./view.js" */
import { keyed, make, span } from "./dom.js";

export function paper(/** @type {Part} */ part) {
  const { name, dateline, left = [], right = [], articles = [], boxes = [], notice } = part;
  return make(
    "article",
    "paper",
    make("h2", "masthead", name),
    make("p", "dateline", dateline),
    make("p", "ears", span("", left.join(" · ")), span("", right.join(" · "))),
    make("div", "articles", ...articles.map(article)),
    make("div", "boxes", ...boxes.map(box)),
    notice && make("p", "notice", make("b", "", "Notice "), notice),
  );
}

function article(/** @type {Part} */ { head, text, quote }) {
  return make("div", "", make("h3", "", head), make("p", "", text), quote && make("p", "quote", quote));
}

function box(/** @type {Part} */ { title, rows = [] }) {
  const line = (/** @type {Part} */ { key, own, cells }) =>
    keyed(key, own ? "own" : "", ...cells.map((/** @type {string} */ cell) => span("", cell)));
  return make("div", "", make("h3", "", title), ...rows.map(line));
}
