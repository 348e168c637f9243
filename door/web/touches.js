// Which touches and clicks count. One that was meant for another question must never answer this one.

import { all } from "./dom.js";

const DOUBLE_MS = 400; // after an answer, a touch in the same place is the second half of a double tap
const SURPRISE_MS = 250; // a question that came by itself has not been seen yet
const LIT_MS = 100; // after the finger lifts, so that it does not blink before the click
const SAME_PLACE = 24; // pixels

export class Touches {
  #step = 0;
  #shownAt = -Infinity;
  #answered = false; // the step on the screen has been
  #surprised = false;
  #last = { x: NaN, y: NaN, at: -Infinity }; // the last touch that counted
  #down = { step: 0, tooSoon: false };

  /** @param {(key: string, step: number) => void} chosen */
  constructor(chosen) {
    // In place of :active, which a phone shows late or not at all.
    let timer = 0;
    const unlight = () => {
      clearTimeout(timer);
      for (const each of all(".touched")) each.classList.remove("touched");
    };
    addEventListener("pointerdown", (event) => {
      this.#down = { step: this.#step, tooSoon: this.#isTooSoon(event) };
      unlight();
      if (event.target instanceof Element)
        event.target.closest("[data-key], button")?.classList.add("touched");
    });
    addEventListener("pointercancel", unlight);
    addEventListener("pointerup", () => {
      timer = setTimeout(unlight, LIT_MS);
    });
    addEventListener("click", (event) => this.#clicked(event, chosen), { capture: true });
  }

  /** The server has shown a step, which may be the same one. */
  shown(/** @type {number} */ step) {
    for (const each of all(".pressed")) each.classList.remove("pressed");
    if (step === this.#step) return;
    this.#surprised = !this.#answered && this.#step > 0;
    this.#answered = false;
    this.#step = step;
    this.#shownAt = performance.now();
  }

  #isTooSoon(/** @type {MouseEvent} */ { clientX, clientY }) {
    const now = performance.now();
    const again = Math.hypot(clientX - this.#last.x, clientY - this.#last.y) < SAME_PLACE;
    if (again && now - Math.max(this.#shownAt, this.#last.at) < DOUBLE_MS) return true;
    return this.#surprised && now - this.#shownAt < SURPRISE_MS;
  }

  /**
   * @param {MouseEvent} event
   * @param {(key: string, step: number) => void} chosen
   */
  #clicked(event, chosen) {
    const target = event.target instanceof Element && event.target.closest("[data-key], button");
    if (!(target instanceof HTMLElement)) return;
    const { key } = target.dataset;
    if (event.detail) {
      // Not the keyboard's.
      target.blur(); // or Enter would press it again
      if (this.#down.tooSoon || (key && this.#down.step !== this.#step)) {
        event.preventDefault();
        event.stopPropagation();
        return;
      }
      this.#last = { x: event.clientX, y: event.clientY, at: performance.now() };
    }
    if (!key || document.body.classList.contains("offline")) return;
    target.classList.add("pressed");
    this.#answered = true;
    chosen(key, this.#step);
  }
}
