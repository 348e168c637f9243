// Cards, and the places where they lie: a row, a hand, a grid of boxes, a seat.

/** @import { Part } from "./view.js" */
import { all, keyed, make, span } from "./dom.js";
import { picture } from "./picture.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_IN_A_LINE = 9; // of a hand
const NARROWEST = 38; // pixels, for a card in the hand and its gap

export function cards(/** @type {Part} */ part) {
  /** @type {Part[]} */
  const held = part.cards ?? [];
  const lying = zone("", part.title, held.map(card));
  if (!held.length) lying.append(make("span", "quiet", part.empty));
  // Equal cards are pointed at together, but only one of them will be played.
  for (const twin of [...lying.querySelectorAll(".pointed")].slice(0, -1)) twin.classList.remove("pointed");
  const heading =
    !part.held && part.title && make("h2", "heading", span("", part.title), span("note", part.note));
  const large = held.length === 1 && !held[0].icon;
  const notes = large && span("quiet", held[0].notes?.join(", "));
  return make("div", `cards ${large ? "large" : ""}`, heading, lying, notes);
}

/** Shares a hand evenly among the lines that it needs at this width. */
export function fitHand() {
  for (const lying of all("#held .cards > div")) {
    const count = lying.children.length;
    const most = Math.min(MOST_IN_A_LINE, Math.floor((lying.clientWidth + 2) / NARROWEST)) || 1;
    const lines = Math.ceil(count / most);
    lying.style.setProperty("--across", String(Math.ceil(count / lines)));
    lying.parentElement?.classList.toggle("many", lines > 1);
  }
}

export function grid(/** @type {Part} */ part) {
  const made = zone("grid", part.title || "Boxes", part.rows.flat().map(card));
  made.style.cssText = `--across: ${part.rows[0].length}; --down: ${part.rows.length}`;
  return made;
}

export function seats(/** @type {Part} */ part) {
  return make("div", `seats ${part.own ? "own" : ""}`, ...(part.seats ?? []).map(seat));
}

function seat(
  /** @type {Part} */ { name, facts = [], remark, says, piles, portrait, own, on_turn, leads, free },
) {
  /** @type {Part[]} */
  const [score, ...others] = facts;
  const about = others.map((fact) => span(fact.tone, [fact.value, fact.note].filter(Boolean).join(", ")));
  const who = make(
    "div",
    "who",
    make("b", free ? "quiet" : "strong", own && piles ? "You" : name),
    on_turn && span("unseen", "(to play)"),
    (remark || others.length > 0) && make("small", "", span("label", remark), ...about),
  );
  const sum =
    score && make("div", `score ${score.tone}`, leads && make("small", "bright", "leader"), score.value);
  const head = make("div", "head", portrait && picture(portrait), who, sum);
  const lying = piles && zone("piles", `${name}: ${piles.title}`, (piles.cards ?? []).map(card));
  if (lying && !piles.cards) lying.append(make("span", "quiet", `${piles.title}: ${piles.empty}`));
  lying?.classList.toggle("many", piles.cards?.length > 3);
  return make(
    "div",
    `seat ${on_turn ? "on-turn" : ""} ${own ? "own" : ""}`,
    head,
    says && make("p", "says label", `“${says}”`),
    lying,
  );
}

/**
 * A card that goes from one zone to another is seen to fly.
 * @param {string} classes
 * @param {string} name
 * @param {HTMLElement[]} held
 */
function zone(classes, name, held) {
  const made = make("div", classes, ...held);
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", name ?? "Cards");
  made.dataset.zone = name ?? "";
  return made;
}

function card(/** @type {Part} */ part) {
  const { id, name, face, colour = 0, value, badge, icon, notes = [], tone, tag, key, state = "" } = part;
  const shape = !face ? "empty" : icon ? "with-icon" : "ranked";
  const made = keyed(
    key,
    `card ${shape} hue-${colour >> 4} ${state}`,
    icon && pixels(icon),
    !icon && span("tag", tag),
    span("face", face),
    span("value", value),
    span("badge", badge && `${badge}\ufe0e`), // which keeps a phone from drawing a suit as an emoji
    notes.length > 0 &&
      make("span", `notes note-${tone}`, ...notes.map((/** @type {string} */ note) => span("", note))),
  );
  // Its name is in the words on its face, which is what someone who speaks to their phone will say.
  const printed = icon ? [face, value, badge] : [tag && `Box ${tag}`, face && name];
  const said = [printed.filter(Boolean).join(" "), ...notes, state !== "lit" && state];
  made.setAttribute("aria-label", said.filter(Boolean).join(", "));
  made.title = icon ? [name, value].join(" ").trim() : said[0];
  for (const each of made.querySelectorAll("span")) each.after(" ");
  if (!key) made.setAttribute("role", "img");
  made.dataset.card = id;
  return made;
}

function pixels(/** @type {string[]} */ rows) {
  const svg = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  const squares = rows.flatMap((row, y) =>
    [...row].map((pixel, x) => (pixel === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  path.setAttribute("d", squares.join(""));
  svg.setAttribute("viewBox", `0 0 ${rows[0].length} ${rows.length}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}
