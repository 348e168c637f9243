// Sending text on: to the share sheet where there is one, and to the clipboard.

import { make } from "./dom.js";

export function shareButtons(/** @type {string} */ text) {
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
