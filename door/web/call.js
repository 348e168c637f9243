// The page's call to the server: signing in, and getting back to the same place when the socket is lost.

/** @import { Change } from "./view.js" */
import { inBrowser, inTab, keepToken } from "./storage.js";

/**
 * @typedef {object} Listener
 * @property {(change: Change) => void} changed
 * @property {() => void} lost
 * @property {() => boolean} wantsFrame
 * @property {(farewell: string) => void} ended
 */

/**
 * @typedef {{call: string, token: string, lease: number, forgot: boolean, farewell: string,
 *   restarting: boolean}} Word
 */

const QUIET_MS = 10_000; // then a ping, which also keeps a proxy from closing the socket
const ANSWER_MS = 4_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;

function keepWhereabouts(/** @type {[string, string]} */ [place, table]) {
  inTab("place", place);
  inTab("table", table);
}

/** @returns {WebSocket} The one that dial.js has opened, if it ran first and that is still good. */
function nextSocket() {
  const page = /** @type {any} */ (window);
  const { dialled } = page;
  page.dialled = false;
  if (dialled && dialled.readyState <= WebSocket.OPEN) return dialled;
  return new WebSocket(new URL("play", location.href.replace(/^http/, "ws")), "doubledealer");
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
    addEventListener("pageshow", (event) => event.persisted && this.start());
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
    keepToken("");
    history.replaceState(history.state, "", location.pathname);
    keepWhereabouts(["", ""]);
    inTab("leave", "yes");
    this.start();
  }

  /** Nothing is kept for a lost connection: by then the step may be another. */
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
    const socket = nextSocket();
    const hello = () =>
      this.send({
        load: this.#load,
        automatic: this.#automatic,
        lease: this.#lease,
        call: inTab("call"),
        leave: Boolean(inTab("leave")),
        place: inTab("place"),
        table: inTab("table"),
        token: this.#automatic && !this.#lease ? "" : inBrowser("token"), // another tab may have been given it
        forget: inBrowser("forget"),
        touch: !this.#listener.wantsFrame(),
      });
    socket.onopen = hello;
    socket.onmessage = (event) => this.#heard(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
    this.#socket = socket;
    this.#after(3 * ANSWER_MS, () => this.#lost());
    if (socket.readyState === WebSocket.OPEN) hello();
  }

  /** @param {Partial<Change & Word>} message */
  #heard({ call, token, lease, forgot, farewell, restarting, rows, parts, words, facts }) {
    this.#awaited = false;
    this.#after(QUIET_MS, () => this.#ping());
    if (call) {
      this.#automatic = true;
      inTab("call", call);
      inTab("leave", "");
    }
    if (forgot) inBrowser("forget", "");
    if (token !== undefined) keepToken(token);
    this.#lease = lease ?? this.#lease;
    if (rows && parts && words && facts) {
      this.#retry = FIRST_RETRY_MS;
      if (facts.whereabouts) keepWhereabouts(facts.whereabouts);
      this.#listener.changed({ rows, parts, words, facts });
    }
    if (farewell !== undefined) {
      this.#drop();
      this.#over = true;
      this.#endedUnseen = document.hidden;
      this.#listener.ended(farewell);
      if (restarting && this.#lease) this.#lost(); // a player's game will be there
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
    this.#listener.lost();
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
