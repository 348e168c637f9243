// Joins the call to the page: keys, touches and forms go up, and views come down.

import { showTurn } from "./alerts.js";
import { Back } from "./back.js";
import { Call } from "./call.js";
import { all, byId, fill, keyed, make, setText } from "./dom.js";
import { entry, onSubmit, showForms } from "./forms.js";
import { showFrame } from "./frame.js";
import { keyOf } from "./keys.js";
import { showLaidOut } from "./layout.js";
import { inBrowser } from "./storage.js";
import { Touches } from "./touches.js";
import { emptyView, update } from "./view.js";

const OFFLINE = "No connection. Trying again...";

const view = emptyView();
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id));
const onClick = (/** @type {string} */ id, /** @type {() => void} */ action) =>
  byId(id).addEventListener("click", action);
const closeDialogs = () => {
  for (const { id } of all("dialog[open]")) dialog(id).close();
};

// Not a media query: in Firefox one can still give the old answer during a resize.
const isCramped = () => innerWidth <= 700 || innerHeight <= 440;
const wantsFrame = () =>
  !isCramped() && matchMedia("(pointer: coarse)").matches === Boolean(inBrowser("other-layout"));

let offline = false;
let askedForFrame = wantsFrame();
/** @type {string[]} */
let announced = [];

const call = new Call({
  wantsFrame,
  changed(change) {
    update(view, change);
    offline = false;
    dialog("ending").close();
    touches.shown(view.step);
    back.show(Boolean(view.back), view.whereabouts[1]);
    show();
    announce();
  },
  lost() {
    offline = true;
    touches.shown(0);
    show();
  },
  ended(farewell) {
    Object.assign(view, { yourTurn: false, notice: "" });
    offline = false;
    back.show(false, view.whereabouts[1]);
    touches.shown(0);
    show();
    closeDialogs();
    setText("farewell", farewell || "You have left.");
    byId("leave").hidden = !inBrowser("token");
    dialog("ending").showModal();
  },
});

const touches = new Touches((key, step) => {
  closeDialogs();
  call.send({ key, step });
});

const back = new Back(
  () => {
    closeDialogs();
    call.send({ key: view.back });
  },
  () => call.start(),
);

function show() {
  const framed = wantsFrame() && view.areas !== null && !view.parts.some((part) => part.kind === "form");
  const { classList } = document.body;
  classList.toggle("framed", framed);
  classList.toggle("laid-out", !framed);
  classList.toggle("arriving", !view.name);
  classList.toggle("offline", offline);
  setText("notice", offline ? OFFLINE : view.notice);
  for (const id of /** @type {const} */ (["refusal", "prompt"])) setText(id, view[id]);
  setText("name", view.name || "Double Dealer");
  setText("clock", view.clock.replace(/: (?!.*: )/, ":\n")); // whose it is, over what is left
  setText("layout", framed ? "Text and buttons" : "ANSI screen");
  setText("sign-out", inBrowser("token") ? "Sign out" : "Sign in");
  byId("layout").hidden = isCramped();
  byId("more").hidden = !view.name;
  byId("back").hidden = !view.back;
  byId("back").dataset.key = view.back;
  byId("links").hidden = !view.links.length;
  fill(byId("links"), view.links, ([label, href]) => Object.assign(make("a", "", label), { href }));
  showTurn(view);
  showForms(view);
  if (framed) {
    classList.remove("at-table");
    byId("bar").hidden = false;
    showFrame(view);
  }
  const aside = framed ? [] : showLaidOut(view);
  fill(byId("aside"), aside, ([key, label]) => keyed(key, "", label));
}

/** As in plain text, a screen reader hears only what the step before did not say. */
function announce() {
  const now = [...view.words, view.prompt];
  const news = now.filter((text) => !announced.includes(text));
  if (news.length) byId("spoken").replaceChildren(...news.map((text) => make("p", "", text)));
  announced = now;
}

function chooseLayout() {
  if (askedForFrame !== wantsFrame()) call.send({ touch: askedForFrame });
  askedForFrame = wantsFrame();
  show();
}

/** In a game it asks first. */
function signOut() {
  closeDialogs();
  if (!view.whereabouts.some(Boolean)) return call.signOut();
  const cost = inBrowser("token")
    ? "Your game is kept, but a table's clock runs on."
    : "This game will be lost.";
  setText("leaving-cost", `Leave now? ${cost}`);
  dialog("leaving").showModal();
}

addEventListener("keydown", (event) => {
  const framed = document.body.classList.contains("framed");
  const offered = view.buttons.map(([key]) => key).filter((key) => framed || key !== "Tab");
  const key = keyOf(event, offered);
  const on = (/** @type {string} */ selector) =>
    event.target instanceof Element && event.target.closest(selector);
  if (!key || all("dialog[open]").length) return;
  if (on("button") && (key === "Enter" || key === " ")) return;
  if (on("[tabindex='0']") && event.key.startsWith("Arrow")) return; // it scrolls
  if (key !== "Esc" && key !== "Tab" && (view.blank || all(".form").length)) {
    if (view.blank) entry.focus();
    return;
  }
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) call.send({ key });
});

onSubmit((message) => call.send({ ...message, step: view.step }));
onClick("more", () => dialog("sheet").showModal());
onClick("sign-out", signOut);
onClick("layout", () => {
  inBrowser("other-layout", inBrowser("other-layout") ? "" : "yes");
  chooseLayout();
});
onClick("again", () => call.start());
for (const id of ["go", "leave"]) onClick(id, () => call.signOut());
for (const id of ["close", "layout", "stay", "go", "again", "leave"]) onClick(id, closeDialogs);
byId("sheet").addEventListener("click", (event) => event.target === event.currentTarget && closeDialogs());
byId("ending").addEventListener("cancel", (event) => event.preventDefault());
addEventListener("resize", chooseLayout);
for (const sign of ["input", "pointerdown"]) addEventListener(sign, () => call.present());

call.start();
