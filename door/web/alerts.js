// Telling a caller who is looking elsewhere that it is their turn.

/** @import { View } from "./view.js" */
import { byId } from "./dom.js";
import { inBrowser } from "./storage.js";

const NAME = "Double Dealer";
const CHIME = [660, 880]; // hertz
const NOTE_SECONDS = 0.12;

/** @type {AudioContext | undefined} */
let audio;
let wasOnTurn = false;

const canNotify = "Notification" in window && "serviceWorker" in navigator;
const notifies = () => canNotify && Notification.permission === "granted" && Boolean(inBrowser("notify"));

export function showTurn(/** @type {View} */ { yourTurn, prompt }) {
  document.title = yourTurn ? `● Your turn - ${NAME}` : NAME;
  if (yourTurn && !wasOnTurn && document.hidden) {
    chime();
    if (notifies()) notify(prompt);
  }
  wasOnTurn = yourTurn;
}

function chime() {
  audio ??= new AudioContext();
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.type = "square";
  volume.gain.value = 0.05;
  for (const [at, pitch] of CHIME.entries()) tone.frequency.setValueAtTime(pitch, now + at * NOTE_SECONDS);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + CHIME.length * NOTE_SECONDS);
}

/** Phones show a notification only through a service worker. */
async function notify(/** @type {string} */ body) {
  const worker = await navigator.serviceWorker.ready;
  await worker.showNotification(`Your turn - ${NAME}`, { body, icon: "icon.png", tag: "turn" });
}

function startWorker() {
  const rules = { createScriptURL: () => "notified.js" };
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("worker", rules) ?? rules;
  return navigator.serviceWorker.register(policy.createScriptURL(""));
}

function label() {
  const blocked = canNotify && Notification.permission === "denied";
  const state = blocked ? "blocked by the browser" : notifies() ? "on" : "off";
  byId("notify").textContent = `Notify me of my turn: ${state}`;
}

// Safari lets a page make sound only if it began with a touch. Only at a table can a turn come unawares.
addEventListener("click", () => {
  if (location.hash) audio ??= new AudioContext();
});
byId("notify").hidden = !canNotify;
byId("notify").addEventListener("click", async () => {
  const wanted = !notifies() && (await Notification.requestPermission()) === "granted";
  if (wanted) await startWorker();
  inBrowser("notify", wanted ? "yes" : "");
  label();
});
label();
