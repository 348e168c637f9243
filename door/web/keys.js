// The key that a key press means, under any keyboard layout.

/** @type {Record<string, string>} The browser's names for keys, and the server's. */
const NAMED = {
  Enter: "Enter",
  Escape: "Esc",
  Backspace: "Backspace",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
};

/**
 * Empty for one that is the browser's own.
 * @param {KeyboardEvent} event
 * @param {string[]} offered
 */
export function keyOf(event, offered) {
  const { key, code } = event;
  const shortcut = event.metaKey || (event.ctrlKey !== event.altKey && !event.getModifierState("AltGraph"));
  if (shortcut || event.isComposing) return "";
  if (key === "Tab") return !event.shiftKey && offered.includes(key) ? key : "";
  if ([...key].length > 1) return NAMED[key] ?? "";
  if (/[a-z\d]/i.test(key) || offered.includes(key)) return key;
  // A Russian layout has no S, and a French one has its digits under Shift: these go by the key's place.
  const marked = code === "Slash" ? "/" : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return marked && (key > "~" || offered.includes(marked)) ? marked : key;
}
