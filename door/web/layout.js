// The layout for a thumb: where each of a scene's parts goes, and how they give way when room is short.

/** @import { Button, Part, View } from "./view.js" */
import { fitHand } from "./cards.js";
import { all, byId, fill, keyed, setText } from "./dom.js";
import { withMotion } from "./motion.js";
import { build } from "./parts.js";
import { fitRows } from "./rows.js";

const TIGHTEST = 4;
const TWO_LINES = 54; // pixels, in a button
const NEWS = ["talk", "text", "figure"]; // at a card table, these and the log go by the question

let shownTitle = "";

/** Returns the choices that have no place on the screen, and so go under "More". */
export function showLaidOut(/** @type {View} */ view) {
  const labels = new Map(view.buttons.map(([key, label]) => [key, label]));
  const parts = view.parts.map((part) => withLiveKeys(part, labels));
  const title = parts.find((part) => part.kind === "title");
  const has = (/** @type {string} */ kind) => parts.some((part) => part.kind === kind);
  const atTable = has("grid") || (has("cards") && has("seats"));
  const places = placed(parts, atTable);

  document.body.classList.toggle("at-table", atTable);
  byId("bar").hidden = !title && !view.name;
  byId("bar").className = `hue-${title?.hue ?? 4}`;
  setText("title", title?.text ?? "Double Dealer");
  setText("note", title?.note ?? (view.back ? "" : view.name));
  byId("words").replaceChildren();
  byId("notice").classList.remove("unseen");

  /** @type {Button[]} */
  let aside = [];
  const [focused] = all(":focus");
  withMotion(atTable, () => {
    const scrolled = all(".seats").map((seats) => seats.scrollTop);
    for (const [id, held] of Object.entries(places)) fill(byId(id), held, build, identity);
    aside = showChoices(view, atTable);
    fitRows();
    fitHand();
    squeeze(atTable);
    for (const each of all("#scene, #news, .seats, .cards > div, .piles, .rows")) {
      // What scrolls must be within the keyboard's reach.
      if (overflows(each)) each.tabIndex = 0;
      else each.removeAttribute("tabindex");
    }
    for (const [at, seats] of all(".seats").entries()) seats.scrollTop = scrolled[at] ?? 0;
    if (atTable) bringIntoView();
  });
  const heading = `${title?.text} ${title?.note}`;
  if (heading !== shownTitle) {
    byId("scene").scrollTop = 0;
    all("tbody.own[data-key]")[0]?.scrollIntoView({ block: "nearest" });
  }
  shownTitle = heading;
  if (focused?.dataset.key && !focused.isConnected) {
    all("main button[data-key]")
      .find((each) => each.dataset.key === focused.dataset.key)
      ?.focus();
  }
  return aside;
}

/** A form that is refused keeps what was typed in it. */
const identity = (/** @type {Part} */ part) => (part.kind === "form" ? part.submit : part);

/**
 * A copy in which only the keys on offer are left, each with its choice's label.
 * @param {Part} part
 * @param {Map<string, string>} labels
 * @returns {Part}
 */
function withLiveKeys(part, labels) {
  return JSON.parse(JSON.stringify(part), (_, thing) => {
    if (!thing?.key) return thing;
    return labels.has(thing.key) ? { ...thing, choice: labels.get(thing.key) } : { ...thing, key: "" };
  });
}

/**
 * At a card table the rivals sit at the top, and the caller by their own hand.
 * @param {Part[]} parts
 * @param {boolean} atTable
 */
function placed(parts, atTable) {
  /** @type {Record<string, Part[]>} By the id of the element that holds them. */
  const places = { scene: [], news: [], held: [], over: [] };
  const own = [];
  for (const part of parts) {
    if (part.kind === "title") continue;
    if (part.over) places.over.push(part);
    else if (!atTable) places.scene.push(part);
    else if (part.held) places.held.push(part);
    else if (part.kind === "log") places.news.push(inBrief(part));
    else if (NEWS.includes(part.kind)) places.news.push(part);
    else if (part.kind === "facts") places.scene.unshift(part);
    else if (part.kind === "seats") {
      /** @type {Part[]} */
      const seats = part.seats;
      places.scene.push({ ...part, seats: seats.filter((seat) => !seat.own) });
      own.push(...seats.filter((seat) => seat.own).map((seat) => ({ ...part, own: true, seats: [seat] })));
    } else places.scene.push(part);
  }
  places.scene.push(...own);
  return places;
}

/** There is little room, so what is quiet, such as the caller's own last move, is left out. */
function inBrief(/** @type {Part} */ log) {
  /** @type {Part[]} */
  const events = log.events ?? [];
  return {
    ...log,
    events: events
      .filter(({ tone }) => tone !== "quiet")
      .map((each) => ({ ...each, text: each.brief ?? each.text })),
  };
}

/**
 * A button for each choice that nothing in the scene stands for.
 * @param {View} view
 * @param {boolean} atTable
 */
function showChoices(view, atTable) {
  const inScene = new Set(all(":is(#scene, #held) [data-key]").map((each) => each.dataset.key));
  const items = new Set(all("button.item .name").map((each) => each.textContent));
  const left = view.buttons.filter(([key, label]) => label && !inScene.has(key) && !items.has(label));
  const onward = left.filter(([, , role]) => role !== "corner" && role !== "back");
  const back = left.filter(([, , role]) => role === "back");
  const corner = left.filter(([, , role]) => role === "corner");
  // The bar goes back too, so a button for that is left out where it would crowd others.
  let shown = atTable || !onward.length || byId("bar").hidden ? [...onward, ...back] : onward;
  if (!shown.length) shown = corner.filter(([key]) => key !== "?" && key !== "Q");
  if (!atTable) shown.sort((a, b) => Number(b[2] === "main") - Number(a[2] === "main"));
  fill(byId("choices"), shown, ([key, label, role]) => keyed(key, role, label));
  // One row, if each label then takes two lines at most.
  const choices = byId("choices");
  choices.className = "";
  choices.classList.toggle("wraps", overflows(choices) || choices.offsetHeight > TWO_LINES);
  return corner.filter((each) => !shown.includes(each));
}

/** cards.css says what gives way at each degree. Side by side, the scene and the dock each give way alone. */
function squeeze(/** @type {boolean} */ atTable) {
  const [scene, dock] = [byId("scene"), byId("dock")];
  scene.className = dock.className = byId("news").style.maxHeight = "";
  const sideBySide = dock.offsetLeft > scene.offsetLeft;
  for (let degree = 1; degree <= (atTable ? TIGHTEST : 1); degree++) {
    const sceneIsFull = [scene, ...all(".seats")].some(overflows);
    const dockIsFull = overflows(dock) || (sideBySide ? overflows(byId("news")) : sceneIsFull);
    if (!sceneIsFull && !dockIsFull) break;
    scene.classList.toggle(`tight-${degree}`, sceneIsFull);
    dock.classList.toggle(`tight-${degree}`, dockIsFull);
  }
  if (atTable && !sideBySide) lendRoomToNews();
}

/** A degree may free more room than was needed. */
function lendRoomToNews() {
  const [scene, news] = [byId("scene"), byId("news")];
  const last = scene.lastElementChild;
  if (!last || !overflows(news)) return;
  const spare = scene.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom;
  if (spare > 1) news.style.maxHeight = `${news.clientHeight + Math.floor(spare)}px`;
}

/** The latest news, and as many as will fit of the cards that can be chosen. */
function bringIntoView() {
  byId("news").scrollTop = all("#news .text").length ? 0 : byId("news").scrollHeight;
  for (const part of all("#scene > *")) {
    const lit = all(".card.lit", part);
    for (const card of [lit.at(-1), lit[0]]) card?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function overflows(/** @type {HTMLElement} */ element) {
  return element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
}
