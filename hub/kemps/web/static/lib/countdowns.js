// How far each countdown has run. They are animations, and one that is drawn late starts late: on
// a page that has just been opened, or has come back from a menu.

/** @typedef {keyof api.Elapsed} Name */

/** How much of each was gone `at` a time of this page's, and whether it has run since. */
const clocks = new Map();
/** @type {WeakSet<Element>} */
const started = new WeakSet();
let starts = 0;

/** @param {Name} name */
function goneMs(name) {
  const { gone = 0, at = 0, running = false } = clocks.get(name) || {};
  return gone + (running ? performance.now() - at : 0);
}

/** Call it with each message of the feed. @param {api.ViewMessage} message */
export function followCountdowns({ view: { countdown, waiting, pause }, elapsed }) {
  /** @param {Name} name @param {unknown} id @param {boolean} running */
  const follow = (name, id, running) => {
    const before = clocks.get(name);
    const goesOn = before && before.id === id && !elapsed;
    const gone = elapsed ? elapsed[name] : goesOn ? goneMs(name) : 0;
    const key = goesOn ? before.key : ++starts;
    clocks.set(name, { id, key, gone, at: performance.now(), running });
  };
  follow("countdown_ms", countdown && countdown.id, !pause);
  follow("waiting_ms", waiting && waiting.id, !pause);
  follow("resume_ms", pause && pause.resume_ms, true);
}

/** For the element that shows one. @param {Name} name */
export const timedBy = (name) => ({ key: (clocks.get(name) || {}).key, "data-clock": name });

/** Call it after each drawing. */
export function startCountdowns() {
  for (const element of document.querySelectorAll("[data-clock]")) {
    if (started.has(element) || !(element instanceof HTMLElement)) continue;
    started.add(element);
    element.style.setProperty("--gone", `${goneMs(/** @type {Name} */ (element.dataset.clock))}ms`);
  }
}
