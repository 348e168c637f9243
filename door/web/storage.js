// What outlives a reload.

/**
 * A browser may refuse storage, and then it lasts as long as the page.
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
export const inTab = shelf(() => sessionStorage);

/** Safari clears storage after a week without a visit, but keeps a cookie that the server has set. */
export function keepToken(/** @type {string} */ token) {
  inBrowser("token", token);
  fetch("play/token", { headers: { "X-Token": token || "none" }, keepalive: true }).catch(() => {});
}
