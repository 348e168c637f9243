// An element for each kind of part in door/ui/parts.py. It knows no screen and no game.

/** @import { Part } from "./view.js" */
import { cards, grid, seats } from "./cards.js";
import { chart } from "./chart.js";
import { keyed, make, span } from "./dom.js";
import { form } from "./forms.js";
import { paper } from "./paper.js";
import { picture } from "./picture.js";
import { rows } from "./rows.js";
import { shareButtons, shared, withSquares } from "./share.js";

/** @type {Record<string, (part: Part) => HTMLElement>} */
const KINDS = {
  cards,
  chart,
  paper,
  grid,
  seats,
  form,
  table: rows,
  picture(part) {
    const made = picture(part.rows ?? [], part.words);
    made.classList.toggle("spare", Boolean(part.spare));
    return made;
  },
  space: () => make("div", "space"),
  heading: (part) => make("h2", "heading", span("", part.text), span("note", part.note)),

  text(part) {
    /** @type {string[]} */
    const spans = part.spans;
    const words = spans.map((text, at) => (at % 2 ? make("strong", "", text) : text));
    return make("p", `text ${part.tone} ${part.centred ? "centred" : ""}`, ...words);
  },

  facts: (part) =>
    list("facts", part.facts, (fact) =>
      keyed(
        fact.key,
        "fact",
        span("label", fact.name),
        make("span", fact.tone, fact.value, fact.note && make("small", "plain", fact.note)),
      ),
    ),

  figure: (part) =>
    make(
      "p",
      `figure ${part.hue ? `hue-${part.hue}` : part.tone}`,
      span("", part.title),
      make("b", "", part.text),
    ),

  tabs: (part) =>
    list("tabs", part.tabs, (tab) =>
      keyed(tab.key, tab.chosen ? "tab current" : "tab", tab.choice || tab.name),
    ),

  menu: (part) => list(`menu ${part.layout}`, part.items, item),

  talk: (part) =>
    list("talk", part.lines, (said) => make("p", "strong", span("label", `${said.who}: `), said.words)),

  log: (part) => list("log", part.events, (event) => make("p", event.tone, event.text)),

  share(part) {
    const text = make("p", "strong", ...withSquares(shared(part)));
    return make("div", "share", span("label", part.title), text, shareButtons(part));
  },

  beside(part) {
    const made = make("div", "beside", list("", part.left, build), list("", part.right, build));
    made.style.setProperty("--left", part.width);
    made.classList.toggle("narrow", part.width < 25);
    return made;
  },
};

export function build(/** @type {Part} */ part) {
  return KINDS[part.kind](part);
}

/**
 * @param {string} classes
 * @param {Part[] | undefined} things
 * @param {(thing: Part) => HTMLElement} each
 */
function list(classes, things, each) {
  return make("div", classes, ...(things ?? []).map(each));
}

function item(/** @type {Part} */ { key, title, remark, hue = 0, action, state = "", value }) {
  const words = make("span", "words", span("name", title), remark && make("small", "", remark));
  const made = keyed(key, `item hue-${hue} ${state}`, words, span("action", value || action));
  if (state === "chosen") made.setAttribute("aria-current", "true");
  return made;
}
