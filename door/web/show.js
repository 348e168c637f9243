// Puts a view on the page. It knows no screen and no game, and a caller's text goes in only as text.

/** @import { Area, Button, View } from "./view.js" */
import { draw, PALETTE } from "./cells.js";
import { smallPicture } from "./small.js";
import { HEIGHT, isInside, SCENE_HEIGHT, textOf, WIDTH } from "./view.js";

/** @type {Area} */
const FRAME = ["", 0, 0, WIDTH, HEIGHT];
const EVER = ["?", "Q"]; // on offer at nearly every step, so they keep to the top bar
const BLUE = 4;
const WIDEST_CARD = 10;
const NARROWEST_FORM = 15;
const THUMB = 44; // pixels
const LEGIBLE_CELL = 7.5; // pixels across, for letters of about 13

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const entry = /** @type {HTMLInputElement} */ (byId("entry"));

/** @type {WeakMap<HTMLElement, string>} What each part of the page was last filled from. */
const sources = new WeakMap();

/**
 * @param {View} view
 * @param {boolean} touch Large buttons and words, in place of the whole frame.
 */
export function show(view, touch) {
  document.body.className = touch ? "touch" : "desk";
  document.title = view.yourTurn ? "● Your turn - Double Dealer" : "Double Dealer";
  byId("sign-out").hidden = !view.name;
  byId("layout").textContent = touch ? "Full screen" : "Text and buttons";
  setText("name", view.name || "Double Dealer");
  for (const id of /** @type {const} */ (["clock", "notice", "refusal", "prompt"])) setText(id, view[id]);
  showWords(view);
  document.body.style.setProperty("--hue", PALETTE[bannerHue(view) || BLUE]);
  const legible = Math.floor(byId("scene").clientWidth / LEGIBLE_CELL);
  const cards = touch ? view.areas.filter(isCard) : [];
  const { rows, part } = touch ? smallPicture(view, legible, cards) : { rows: view.rows, part: FRAME };
  byId("picture").classList.toggle("wrapped", touch && !view.closeUp && view.bands !== null);
  setSize(byId("picture"), part);
  showForm(view);
  showButtons(view, touch, showSpots(view, part, touch));
  // Choices that do not fit take room from the scene, unless it is a game's.
  const overflows = byId("choices").scrollHeight > byId("choices").clientHeight;
  document.body.classList.toggle("many", touch && overflows && !view.closeUp && !view.bands);
  byId("notice").classList.toggle(
    "in-frame",
    view.rows.at(-1)?.chars.join("").includes(view.notice) ?? false,
  );
  draw(/** @type {HTMLCanvasElement} */ (byId("screen")), rows, part);
}

/** The colour of the bar across the top of the scene, or 0 if it has none. */
function bannerHue(/** @type {View} */ { rows }) {
  const hues = new Set([...(rows[0]?.colours ?? "")].map((colour) => colour.charCodeAt(0) >> 4));
  return hues.size === 1 ? [...hues][0] : 0;
}

function isCard(/** @type {Area} */ area) {
  return area[4] > 1 && area[3] <= WIDEST_CARD;
}

function showWords(/** @type {View} */ view) {
  const words = byId("words");
  const before = new Set(JSON.parse(sources.get(words) ?? "[]"));
  if (refill(words, view.words, () => view.words.map(paragraph)) && !before.has(view.words[0])) {
    byId("scene").scrollTop = 0;
  }
  for (const [i, each] of [...words.children].entries())
    each.classList.toggle("pictured", view.pictured.includes(i));
  // As in plain text, a screen reader hears only what the step before did not say.
  const news = view.words.filter((text) => !before.has(text));
  const spoken = byId("spoken");
  if (news.length || spoken.lastChild?.textContent !== view.prompt) {
    spoken.replaceChildren(...[...news, view.prompt].map((text) => element("p", text)));
  }
}

/** With what it is about, and its sums of money, picked out for the eye. */
function paragraph(/** @type {string} */ text) {
  const parts = text.split(/(^[^:\n.]{1,28}:(?= |$))|(-?\$[\d,.]*\d[KM]?)/m);
  const made = element("p");
  made.append(
    ...parts.map((part, i) => (part && i % 3 ? element(i % 3 === 1 ? "b" : "i", part) : (part ?? ""))),
  );
  return made;
}

function showForm(/** @type {View} */ { blank, typed, name }) {
  const form = byId("form");
  const opening = form.hidden && blank;
  form.hidden = !blank;
  if (!blank) {
    entry.value = "";
    return;
  }
  const [most, secret, , column] = blank;
  const type = secret ? "password" : "text";
  if (entry.type === "password" && !secret) entry.value = "";
  const autocomplete = secret ? "current-password" : name ? "off" : "username";
  Object.assign(entry, { type, maxLength: most, autocomplete });
  // On a desk it lies where the terminal's cursor would be.
  const frame = byId("picture").getBoundingClientRect();
  const [cell, start] = [frame.width / WIDTH, Math.min(column, WIDTH - NARROWEST_FORM)];
  form.style.setProperty("--cell", `${cell}px`);
  form.style.setProperty("--left", `${frame.left + cell * start}px`);
  form.style.setProperty("--top", `${frame.top + 2 * cell * SCENE_HEIGHT}px`);
  form.style.setProperty("--columns", String(WIDTH - start));
  if (typed && !entry.value.startsWith(typed)) entry.value = typed + entry.value; // before the field showed
  if (opening) entry.focus();
}

/**
 * Lays a button over each area of the picture. Returns the keys that need no other button.
 * @param {View} view
 * @param {Area} part
 * @param {boolean} touch
 */
function showSpots(view, part, touch) {
  const [, top, left, across, down] = part;
  const size = byId("picture").getBoundingClientRect();
  const fitsThumb = (/** @type {Area} */ area) =>
    (area[3] * size.width) / across >= THUMB && (area[4] * size.height) / down >= THUMB;
  const areas = view.areas.filter(
    (area) => isInside(area, part) && (!touch || (view.closeUp && fitsThumb(area))),
  );
  const buttons = new Map(view.buttons.map((each) => [each[0], each]));
  byId("picture").ariaHidden = touch ? null : "true";
  refill(byId("spots"), [areas, part, view.buttons, touch], () =>
    areas.map((area) => {
      const [key, row, column, width, height] = area;
      const spot = button(buttons.get(key) ?? [key, "", false]);
      spot.ariaLabel = buttons.get(key)?.[1] || key;
      spot.tabIndex = touch ? 0 : -1;
      Object.assign(spot.style, {
        left: `${(100 * (column - left)) / across}%`,
        top: `${(100 * (row - top)) / down}%`,
        width: `${(100 * width) / across}%`,
        height: `${(100 * height) / down}%`,
      });
      return spot;
    }),
  );
  return new Set(touch ? areas.map(([key]) => key) : []);
}

/**
 * @param {View} view
 * @param {boolean} touch
 * @param {Set<string>} placed
 */
function showButtons(view, touch, placed) {
  const ever = view.buttons.filter(([key, label]) => EVER.includes(key) && label.length <= 6);
  const rest = view.buttons.filter((each) => !placed.has(each[0]) && !ever.includes(each));
  const choiceOf = (/** @type {Area} */ area) => rest.find(([key]) => key === area[0]);
  const cards = view.areas.filter((area) => touch && isCard(area) && choiceOf(area)); // twins share a key
  const others = rest.filter(([key]) => !cards.some((area) => area[0] === key));
  const labelled = (/** @type {Button[]} */ buttons) => buttons.map((each) => wordButton(view, each));
  refill(byId("ever"), ever, () => labelled(ever));
  refill(byId("keys"), [others, view.areas, view.prompt], () => labelled(others));
  refill(byId("cards"), [cards, rest], () =>
    cards.map((area) => {
      const choice = /** @type {Button} */ (choiceOf(area));
      const card = button(choice);
      card.ariaLabel = choice[1] || `${choice[0]}: ${textOf(view, area)}`;
      setSize(card, area);
      card.append(element("canvas"));
      return card;
    }),
  );
  for (const [i, canvas] of byId("cards").querySelectorAll("canvas").entries())
    draw(canvas, view.rows, cards[i]);
}

/**
 * It has a stripe of the colour that its choice has in the scene.
 * @param {View} view
 * @param {Button} choice
 */
function wordButton(view, choice) {
  const [key, label] = choice;
  const area = view.areas.find((each) => each[0] === key);
  const made = button(choice);
  const [, title, remark] = /^(.{3,30}?)[.:] (.{12,})$/.exec(label) ?? [];
  made.append(title ?? (label || (area ? textOf(view, area) : key)));
  if (key.length === 1 && key !== " ") made.dataset.badge = key; // for words such as "Press G"
  if (remark) made.append(element("small", ` ${remark}`));
  if (area && area[1] < SCENE_HEIGHT) {
    const background = view.rows[area[1]].colours.charCodeAt(area[2] + (area[3] >> 1)) >> 4;
    if (background) made.style.boxShadow = `inset 8px 0 ${PALETTE[background]}`;
  }
  return made;
}

function button(/** @type {Button} */ [key, , final]) {
  const made = element("button");
  made.type = "button";
  made.dataset.key = key;
  made.classList.toggle("final", final);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
function element(tag, text = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/**
 * Only when its source has changed, or a ticking clock would take a button from under a finger.
 * @param {HTMLElement} parent
 * @param {unknown} source
 * @param {() => HTMLElement[]} children
 */
function refill(parent, source, children) {
  const now = JSON.stringify(source);
  if (sources.get(parent) === now) return false;
  sources.set(parent, now);
  parent.replaceChildren(...children());
  return true;
}

function setSize(/** @type {HTMLElement} */ target, /** @type {Area} */ area) {
  target.style.setProperty("--columns", String(area[3]));
  target.style.setProperty("--rows", String(area[4]));
}

/** Unchanged text is left alone, or a screen reader would say it again. */
export function setText(/** @type {string} */ id, /** @type {string} */ text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
