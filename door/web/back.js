// The browser's Back. While there is a screen to go back to, the history has one spare entry for it to take.

export class Back {
  #wanted = false;
  #address = location.href;
  #unwinding = false; // the page is taking the spare entry off again

  /**
   * @param {() => void} back
   * @param {() => void} followed A link to this same page has been.
   */
  constructor(back, followed) {
    history.replaceState(history.state ?? "first", "");
    addEventListener("popstate", ({ state }) => {
      if (state === null) {
        history.replaceState("first", "");
        followed();
        return;
      }
      const asked = !this.#unwinding && state === "first" && this.#wanted;
      this.#unwinding = false;
      history.replaceState(state, "", this.#address);
      if (asked) back();
      else this.#settle();
    });
  }

  /**
   * @param {boolean} wanted
   * @param {string} table At a table, the page's own address is that table's link.
   */
  show(wanted, table) {
    this.#wanted = wanted;
    this.#address = new URL(table ? `#table=${table}` : location.pathname, location.href).href;
    if (location.href !== this.#address) history.replaceState(history.state, "", this.#address);
    this.#settle();
  }

  #settle() {
    if (this.#unwinding || this.#wanted === (history.state === "spare")) return;
    this.#unwinding = !this.#wanted;
    if (this.#wanted) history.pushState("spare", "");
    else history.back();
  }
}
