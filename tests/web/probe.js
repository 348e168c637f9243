// What tabs.py asks of a page, in any browser. It is one expression, evaluated once the page has loaded.
(() => {
  if (window.probe) return;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const is = (name) => document.body.classList.contains(name);
  const seen = (element) =>
    box(element).width > 1 && !element.closest(".unseen, #flying, .framed:not(.arriving) #choices");
  const named = (element) => `${element.id || element.className} "${element.textContent.slice(0, 40)}"`;
  const keys = () => all("[data-key]:not(#back)").filter(seen).map((each) => each.dataset.key);
  const targets = () => all("dialog[open]").length ? all("dialog[open] button") : all("button, input, [data-key]");

  // Time passes between touches without anyone waiting for it.
  let skipped = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + skipped;

  let click = null;
  addEventListener("click", (event) => { click = event; }, { capture: true });

  async function until(condition, seconds, what) {
    for (const end = Date.now() + 1000 * seconds; !condition(); await new Promise((go) => setTimeout(go, 5))) {
      if (Date.now() > end) throw new Error(`gave up waiting for ${what}, at: ${document.body.innerText}`);
    }
  }

  function isCovered(element) {
    const { x, y, width, height } = box(element);
    return !element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  function overlap(a, b) {
    const [p, q] = [box(a), box(b)];
    return Math.min(p.right, q.right) - Math.max(p.left, q.left) > 1 && Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top) > 1;
  }

  function faults() {
    if (is("framed")) return [];
    for (const motion of document.getAnimations()) motion.finish();
    const found = [];
    const check = (fault, elements, test) =>
      found.push(...elements.filter(seen).filter(test).map((each) => `${fault}: ${named(each)}`));
    const wide = (each) => each.scrollWidth > each.clientWidth + 1;
    const tall = (each) => each.scrollHeight > each.clientHeight + 1;
    const outside = (each) => {
      const { left, top, right, bottom } = box(each);
      return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    check("too small", targets(), (each) => Math.min(box(each).width, box(each).height) < (each.closest("#held") ? 32 : 43.5));
    check("not hidden", all("[hidden]"), () => true);
    check("too wide", all("body, #bar, #scene, #dock, button, .card, .rows"), wide);
    check("too tall", all("body, button, .card, .at-table #scene, #dock, dialog[open]"), tall);
    check("too many lines", all(".at-table #bar"), (each) => innerWidth < innerHeight && box(each).height > 46);
    check("broken in two", all("#links a"), (each) => box(each).height > 46);
    check("shown twice", all("#choices button"), (each) => all("#choices button").some((other) => other !== each && other.textContent === each.textContent));
    check("out of view", all("#bar, #prompt, #held .card, #choices button, .grid .card"), outside);
    for (const group of ["#bar, #scene, #dock", "#scene > *", "#dock > *", "#held .card, #choices button", ".grid .card"]) {
      const some = all(group).filter(seen);
      check("overlaps", some, (each) => some.some((other) => other !== each && overlap(each, other)));
    }
    const foot = all(".at-table #scene > :last-child")[0];
    if (foot && innerWidth < innerHeight && box(foot.parentElement).bottom - box(foot).bottom > 16) {
      check("cut off, with room to spare", all("#news"), tall);
    }
    if (all(".seat:has(.piles)").length === 2) check("scrolls with two seats", all(".at-table .seats"), tall);
    const words = [document.body.innerText, ...all("dialog[open]").map((each) => each.innerText)].join("\n");
    const keyboard = /.*(\bpress\b|\bEsc\b|\bEnter\b(?! the)|Ctrl|call again|hang(ing)? up|'s letter|one key|with Q|yellow key|character set|the keys).*/i.exec(words);
    return keyboard ? [...found, `words for a keyboard: ${keyboard[0]}`] : found;
  }

  window.probe = {
    keys,
    look: () => ({
      prompt: document.querySelector("#prompt").textContent,
      title: document.querySelector("#title").textContent,
      keys: keys(),
      cards: all("button.card").map((each) => each.dataset.key),
      yourTurn: document.title.includes("Your turn"),
      faults: faults(),
    }),
    texts: (selector) => all(selector).map((each) => each.title || each.textContent),
    expect: (selector, pattern, seconds) =>
      until(() => all(selector).some((each) => new RegExp(pattern).test(each.textContent)), seconds, pattern),
    /** The middle of the first such thing, once it is scrolled into view. */
    aim(selector) {
      const target = all(selector).find(seen);
      if (!target) return null;
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
      if (isCovered(target)) throw new Error(`${named(target)} is covered`);
      skipped += 1000;
      click = null;
      const { x, y, width, height } = box(target);
      return [x + width / 2, y + height / 2];
    },
    /** Whether the touch counted, once the server has answered it. */
    async answered(seconds) {
      await until(() => click && !all(".pressed").length, seconds, "an answer");
      return !click.defaultPrevented;
    },
    /** What is not under a finger as the screen stands. */
    hidden: (selector) => all(selector).filter(isCovered).map(named),
    /** What no scrolling brings under a finger. */
    covered: () =>
      targets().filter(seen).filter((each) => {
        each.scrollIntoView({ block: "nearest", inline: "nearest" });
        return isCovered(each);
      }).map(named),
    /** As a password manager does. */
    fill(...values) {
      for (const [at, input] of all("form input").filter(seen).entries()) input.value = values[at];
    },
  };
})()
