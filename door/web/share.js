// Sending text on: to the share sheet where there is one, and to the clipboard.

/** @import { Part } from "./view.js" */
import { make } from "./dom.js";

/** @type {Record<string, string>} */
const SQUARES = { "🟩": "good", "🟨": "bright", "🟥": "bad" };

/** A server that does not know its own address gives only the end of a link. */
export function shared(/** @type {Part} */ { text }) {
  return text.startsWith("#") ? location.origin + location.pathname + text : text;
}

/** Each coloured square is drawn, since not every device has a font for them. */
export function withSquares(/** @type {string} */ text) {
  return text
    .split(/(\p{Emoji_Presentation})/u)
    .map((sign) => (Object.hasOwn(SQUARES, sign) ? make("span", `square ${SQUARES[sign]}`, sign) : sign));
}

export function shareButtons(/** @type {Part} */ part) {
  const text = shared(part);
  const canShare = "share" in navigator;
  const copy = make("button", canShare ? "" : "main", "Copy");
  copy.setAttribute("aria-live", "polite");
  copy.addEventListener("click", async () => {
    copy.textContent = (await copied(text)) ? "Copied" : "Could not copy";
  });
  const share = make("button", "main", "Share");
  share.addEventListener("click", () =>
    navigator.share({ text }).catch((error) => error.name === "AbortError" || copy.click()),
  );
  return make("div", "sharing", canShare && share, copy);
}

async function copied(/** @type {string} */ text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no navigator.clipboard without HTTPS.
    const holder = make("textarea", "unseen", text);
    holder.readOnly = true;
    document.body.append(holder);
    holder.select();
    const done = document.execCommand("copy");
    holder.remove();
    return done;
  }
}
