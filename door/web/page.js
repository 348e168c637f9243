// Joins the call to the page: keys, clicks and the form go up, and views come down.

import { Call, inBrowser } from "./call.js";
import { byId, entry, setText, show } from "./show.js";
import { emptyView, update } from "./view.js";

/** @type {Record<string, string>} The browser's names for keys, and the server's. */
const NAMED_KEYS = {
  Enter: "Enter",
  Escape: "Esc",
  Backspace: "Backspace",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
};

const DOUBLED_MS = 400;

const view = emptyView();
const small = matchMedia("(pointer: coarse), (max-width: 700px), (max-height: 440px)");
const ending = /** @type {HTMLDialogElement} */ (byId("ending"));
let offline = false;
let enteredAt = -Infinity;

const isTouch = () => small.matches !== Boolean(inBrowser("other-layout"));
const repaint = () => show(offline ? { ...view, notice: "No connection. Trying again..." } : view, isTouch());

const call = new Call({
  changed(change) {
    update(view, change);
    ending.close();
    repaint();
  },
  connected(connected) {
    offline = !connected;
    if (offline) repaint();
  },
  ended(farewell) {
    Object.assign(view, { yourTurn: false, notice: "" });
    offline = false;
    repaint();
    setText("farewell", farewell || "The call has ended.");
    byId("leave").hidden = !inBrowser("token");
    ending.showModal();
  },
});

addEventListener("keydown", (event) => {
  // Tab moves the focus, unless the screen lists it as a key.
  const tabs =
    event.key === "Tab" && !event.shiftKey && !isTouch() && view.buttons.some(([key]) => key === "Tab");
  const key = NAMED_KEYS[event.key] ?? (tabs || [...event.key].length === 1 ? event.key : "");
  const shortcut = event.metaKey || (event.ctrlKey !== event.altKey && !event.getModifierState("AltGraph"));
  const pressesButton = event.target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
  if (!key || shortcut || pressesButton || event.isComposing || ending.open) return;
  if (view.blank && key !== "Esc" && !tabs) entry.focus();
  else {
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) call.send({ key });
  }
});

addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (event.detail) button?.blur(); // or Enter would press it again
  // The second half of a double click lands on whatever has taken the first one's place.
  if (event.detail > 1 && button?.classList.contains("final")) return;
  if (button?.dataset.key) call.send({ key: button.dataset.key });
});

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  // A doubled Enter would answer the next question with nothing, which at the login means "as a guest".
  if (offline || (!entry.value && event.timeStamp - enteredAt < DOUBLED_MS)) return;
  enteredAt = event.timeStamp;
  call.send({ line: entry.value });
  // So that the browser can offer to keep the password under its name.
  if (!view.name && entry.type === "text") byId("username").setAttribute("value", entry.value);
  entry.value = "";
  entry.focus();
});

byId("layout").addEventListener("click", () => {
  inBrowser("other-layout", inBrowser("other-layout") ? "" : "yes");
  repaint();
});
byId("sign-out").addEventListener("click", () => call.signOut());
byId("again").addEventListener("click", () => call.start());
byId("leave").addEventListener("click", () => call.signOut());
for (const id of ["again", "leave"]) byId(id).addEventListener("click", () => ending.close());
ending.addEventListener("cancel", (event) => event.preventDefault());
addEventListener("resize", repaint);
for (const sign of ["input", "pointerdown"]) addEventListener(sign, () => call.present());

repaint();
call.start();
