// The page's call to the server: signing in, and getting back to the same place when the socket is lost.

/** @import { Change } from "./view.js" */

/**
 * @typedef {object} Listener
 * @property {(change: Change) => void} changed
 * @property {(connected: boolean) => void} connected
 * @property {(farewell: string) => void} ended
 */

/** @typedef {{call: string, token: string, lease: number, forgot: boolean, farewell: string}} Word */

const QUIET_MS = 20_000; // then a ping, which also keeps a proxy from closing the socket
const ANSWER_MS = 4_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;

/**
 * What outlives a reload. A browser may refuse storage, and then it lasts as long as the page.
 * @param {() => Storage} storage
 * @returns {(name: string, value?: string) => string} Reads one value, having first set it if one is given.
 */
function shelf(storage) {
  const spare = new Map();
  return (name, value) => {
    try {
      if (value !== undefined) storage().setItem(`doubledealer.${name}`, value);
      return storage().getItem(`doubledealer.${name}`) ?? "";
    } catch {
      if (value !== undefined) spare.set(name, value);
      return spare.get(name) ?? "";
    }
  };
}

export const inBrowser = shelf(() => localStorage);
const inTab = shelf(() => sessionStorage);

/** At a table, the page's own address is that table's link. */
function keepWhereabouts(/** @type {[string, string]} */ [place, table]) {
  inTab("place", place);
  inTab("table", table);
  history.replaceState(null, "", table ? `#table=${table}` : location.pathname);
}

export class Call {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #timer = 0;
  #presentAt = 0;
  #retry = FIRST_RETRY_MS;
  #awaited = false; // the server owes an answer
  #over = false;
  #endedUnseen = false;
  #load = Math.random().toString(36);
  #automatic = false; // the caller has not asked for this connection
  #lease = 0; // this call's claim on its player. The server refuses it once another call has taken over.

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("hashchange", () => this.start());
    addEventListener("storage", () => this.#lease && !inBrowser("token") && this.signOut());
  }

  /** At the caller's own wish, so it may take over from another call. */
  start() {
    const table = /^#table=([\w-]{1,64})/.exec(location.hash)?.[1];
    if (table && table !== inTab("table")) {
      keepWhereabouts(["", table]);
      inTab("leave", "yes");
    }
    this.#lease = 0;
    this.#automatic = false;
    this.#connect();
  }

  signOut() {
    // Kept until the server has heard, in case there is no network just now.
    inBrowser("forget", inBrowser("token") || inBrowser("forget"));
    inBrowser("token", "");
    keepWhereabouts(["", ""]);
    inTab("leave", "yes");
    this.start();
  }

  /** Nothing is kept for later: by then the step may be another. */
  send(/** @type {object} */ message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaited) this.#after(ANSWER_MS, () => this.#ping());
    this.#awaited = true;
  }

  /** Tells the idle limit that somebody is there. */
  present() {
    if (this.#socket?.readyState !== WebSocket.OPEN || Date.now() - this.#presentAt < ANSWER_MS) return;
    this.#presentAt = Date.now();
    this.#socket.send(JSON.stringify({ present: true }));
  }

  #connect() {
    this.#drop();
    this.#over = this.#endedUnseen = false;
    const socket = new WebSocket(new URL("play", location.href.replace(/^http/, "ws")), "doubledealer");
    socket.onopen = () => {
      const [call, place, table, leave] = ["call", "place", "table", "leave"].map((name) => inTab(name));
      const [load, automatic, lease, forget] = [
        this.#load,
        this.#automatic,
        this.#lease,
        inBrowser("forget"),
      ];
      const token = automatic && !lease ? "" : inBrowser("token"); // which another tab may have been given
      this.send({ load, automatic, call, leave: Boolean(leave), token, lease, forget, place, table });
    };
    socket.onmessage = (event) => this.#heard(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
    this.#socket = socket;
    this.#after(3 * ANSWER_MS, () => this.#lost());
  }

  /** @param {Partial<Change & Word>} message */
  #heard({ call, token, lease, forgot, farewell, rows, parts, facts }) {
    this.#awaited = false;
    this.#after(QUIET_MS, () => this.#ping());
    if (call) {
      this.#automatic = true;
      inTab("call", call);
      inTab("leave", "");
    }
    if (forgot) inBrowser("forget", "");
    if (token !== undefined) inBrowser("token", token);
    this.#lease = lease ?? this.#lease;
    if (rows && parts && facts) {
      this.#retry = FIRST_RETRY_MS;
      if (facts.whereabouts) keepWhereabouts(facts.whereabouts);
      this.#listener.connected(true);
      this.#listener.changed({ rows, parts, facts });
    }
    if (farewell !== undefined) {
      this.#drop();
      this.#over = true;
      this.#endedUnseen = document.hidden;
      this.#listener.ended(farewell);
    }
  }

  #ping() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send("{}");
    this.#awaited = true;
    this.#after(ANSWER_MS, () => this.#lost());
  }

  /** The phone is awake again, or the network is back. A socket that looks open may be dead. */
  #wake() {
    if (this.#over) {
      if (this.#endedUnseen && this.#lease && !document.hidden) this.#connect();
    } else if (this.#socket) this.#ping();
    else this.#connect();
  }

  #lost() {
    this.#drop();
    this.#listener.connected(false);
    this.#after(this.#retry * (1 + Math.random()), () => this.#connect());
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MS);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#awaited = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(4000); // not 1000 or 1001, which say that the caller has left
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
