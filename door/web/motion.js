// Cards move from where they were to where they go.

import { all, byId } from "./dom.js";

/** @typedef {{element: HTMLElement, id: string, zone: string, text: string, box: DOMRect}} Sighting */

const SLIDE = { duration: 160, easing: "ease-out" };
const FLIGHT = { duration: 420, easing: "ease-in-out" };
const MOST_MOVED = 8; // more than this is a new deal
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {boolean} wanted
 * @param {() => void} change
 */
export function withMotion(wanted, change) {
  const before = wanted && !reduced.matches && !document.hidden ? sightings() : [];
  change();
  if (!before.length) return;
  const take = (/** @type {(was: Sighting) => boolean} */ test) => {
    const at = before.findIndex(test);
    return at < 0 ? null : before.splice(at, 1)[0];
  };
  const arrived = [];
  const grown = [];
  for (const now of sightings()) {
    const was = take(({ id, zone }) => id === now.id && zone === now.zone);
    if (!was) arrived.push(now);
    else if (was.text !== now.text) grown.push(now);
    if (was && was.element !== now.element) slide(was, now);
  }
  if (before.length > MOST_MOVED) before.length = 0;
  const dealt = [];
  for (const now of arrived) {
    const was = take(({ id }) => id === now.id);
    if (was) fly(was, now, true);
    else dealt.push(now);
  }
  for (const { element } of dealt) element.animate({ opacity: [0, 1], scale: [0.6, 1] }, FLIGHT);
  for (const { element } of grown) element.animate({ scale: [1, 1.12, 1] }, FLIGHT);
  // What has left and is nowhere else has gone into a pile.
  const pile = [...grown, ...dealt].find(({ element }) => element.closest(".piles"));
  if (pile) for (const was of before) fly(was, pile, false);
}

/** @returns {Sighting[]} */
function sightings() {
  return all("[data-zone] > .card").map((element) => ({
    element,
    id: element.dataset.card ?? "",
    zone: element.parentElement?.dataset.zone ?? "",
    text: element.querySelector(".value")?.textContent ?? "",
    box: element.getBoundingClientRect(),
  }));
}

function slide(/** @type {Sighting} */ was, /** @type {Sighting} */ now) {
  const [x, y] = [was.box.x - now.box.x, was.box.y - now.box.y];
  if (x || y) now.element.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, SLIDE);
}

/**
 * A copy flies over everything, since what a card lies in may scroll and so would cut it off.
 * @param {Sighting} was
 * @param {Sighting} now
 * @param {boolean} becomes It is that card, and does not vanish into it.
 */
function fly(was, now, becomes) {
  const copy = document.createElement("div");
  copy.className = was.element.className;
  copy.append(...was.element.cloneNode(true).childNodes);
  const holder = document.createElement("div");
  holder.className = becomes && now.element.closest(".piles") ? "piles" : "";
  holder.append(copy);
  byId("flying").append(holder);
  // It keeps one size, so that the flight needs no layout and never holds up a touch.
  const size = becomes ? now.box : was.box;
  Object.assign(holder.style, { width: `${size.width}px`, height: `${size.height}px` });
  const at = (/** @type {DOMRect} */ { x, y, width, height }) => ({
    transform: `translate(${x + (width - size.width) / 2}px, ${y + (height - size.height) / 2}px)`,
    opacity: 1,
  });
  const flight = holder.animate([at(was.box), { ...at(now.box), opacity: becomes ? 1 : 0.2 }], FLIGHT);
  // Not by an animation: one that changes nothing would keep the page's own thread drawing.
  if (becomes) now.element.style.opacity = "0";
  flight.onfinish = flight.oncancel = () => {
    holder.remove();
    if (becomes) now.element.style.opacity = "";
  };
}
